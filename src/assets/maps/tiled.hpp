#pragma once

// The reader of Tiled's files. Its XML and JSON forms differ in few names, so each function reads both.

#include <map>

#include <sheaf/assets/tile_map.hpp>

#include "assets/documents/node.hpp"

namespace sheaf::tiled {

/// The images that have been read for one map, so that each is read once.
class ImageFiles {
public:
    /// The image of a tile set, tile or layer that is described in `file`. Null if it has none.
    std::shared_ptr<const Image> read(const DocumentNode& owner, const std::filesystem::path& file);

private:
    std::map<std::pair<std::filesystem::path, std::string>, std::shared_ptr<const Image>> images_;
};

/// The root of a map, tile set or template. Errors name the file.
DocumentNode read_document(const std::filesystem::path& file);

/// From #RRGGBB or #AARRGGBB.
Color read_color(const DocumentNode& node, Color absent);

/// Tiled has called it both "type" and "class".
const std::string& read_class(const DocumentNode& owner);

/// `inherited` with the owner's own properties put over them. Files are relative to `file`.
MapProperties read_properties(const DocumentNode& owner, const std::filesystem::path& file,
                              MapProperties inherited = {});

/// `base` with all that the node says put over it. Its tile keeps the id that the node gives.
MapObject read_object(const DocumentNode& node, const std::filesystem::path& file, MapObject base = {});

Tileset read_tileset(const DocumentNode& node, const std::filesystem::path& file, ImageFiles& images);

/// The cells of a tile layer. They are taken from `cells_left` before any memory is.
TileGrid read_tiles(const DocumentNode& layer, std::int64_t& cells_left);

}  // namespace sheaf::tiled
