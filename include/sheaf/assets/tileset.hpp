#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <sheaf/assets/frame_animation.hpp>
#include <sheaf/assets/image.hpp>
#include <sheaf/assets/map_object.hpp>

namespace sheaf {

/// A part of an image that tiles and layers may share.
struct MapPicture {
    std::shared_ptr<const Image> image{};
    PixelRect rect{};
};

/// What is particular to one tile.
struct TileDetails {
    std::string class_name{};
    /// In a set that is a collection of images.
    std::optional<MapPicture> picture{};
    /// Its frames are tiles of the same set. With no steps, the tile is still.
    FrameAnimation animation{};
    /// Its collision shapes, from its top left corner.
    std::vector<MapObject> shapes{};
    MapProperties properties{};
};

/// Tiles that are cut from one image in rows, or that each have an image. They are numbered from 0.
struct Tileset {
    /// How large a tile is drawn in a tile layer.
    enum class Fit { own_size, cell };

    std::string name{};
    std::string class_name{};
    /// The `Tile::id` of its tile 0.
    std::uint32_t first_id = 1;
    /// Null for a collection of images.
    std::shared_ptr<const Image> image{};
    glm::ivec2 tile_size{16, 16};
    /// The pixels around the tiles in the image, and between them.
    int margin = 0;
    int spacing = 0;
    /// Moves every tile as it is drawn.
    glm::vec2 offset{0};
    /// The point of a tile object that lies at its position, from (0, 0) at the top left to (1, 1) at the bottom right.
    /// Without it, the bottom left corner or, in an isometric map, the middle of the bottom edge.
    std::optional<glm::vec2> object_origin{};
    Fit fit = Fit::own_size;
    /// Whether a tile that is drawn at another size keeps its shape.
    bool keeps_aspect = false;
    std::map<int, TileDetails> details{};
    MapProperties properties{};

    /// One more than the highest number of a tile.
    int tile_count() const;

    /// Nothing for a number that no tile has.
    std::optional<MapPicture> picture(int number) const;

    /// Throws `Error` if a size is out of range or a picture is not within its image.
    void validate() const;
};

}  // namespace sheaf
