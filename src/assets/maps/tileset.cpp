#include <algorithm>

#include <fmt/core.h>

#include <sheaf/assets/tile_map.hpp>

#include "assets/documents/node.hpp"

namespace sheaf {
namespace {

/// The columns and rows of tiles in the set's image.
glm::ivec2 tiles_across(const Tileset& set) {
    const glm::ivec2 step = set.tile_size + set.spacing;
    if (!set.image || std::min(step.x, step.y) <= 0) return {0, 0};
    return glm::max((set.image->size - set.margin + set.spacing) / step, 0);
}

}  // namespace

int Tileset::tile_count() const {
    const glm::ivec2 across = tiles_across(*this);
    return image || details.empty() ? across.x * across.y : details.rbegin()->first + 1;
}

std::optional<MapPicture> Tileset::picture(int number) const {
    if (!image) {
        const auto found = details.find(number);
        return found == details.end() ? std::nullopt : found->second.picture;
    }
    if (number < 0 || number >= tile_count()) return std::nullopt;
    const int columns = tiles_across(*this).x;
    return MapPicture{image,
                      {glm::ivec2(number % columns, number / columns) * (tile_size + spacing) + margin, tile_size}};
}

void Tileset::validate() const {
    const auto fail = [this](std::string_view cause) {
        throw Error(fmt::format("tile set {} {}", excerpt(name), cause));
    };
    if (image && (std::min(tile_size.x, tile_size.y) <= 0 || margin < 0 || spacing < 0)) {
        fail("needs a tile size above 0, and a margin and spacing of at least 0");
    }
    if (first_id == 0 || std::int64_t{first_id} + tile_count() > TileMap::max_tile_id) {
        fail(fmt::format("has ids outside 1 to {}", TileMap::max_tile_id));
    }
    for (const auto& [number, tile] : details) {
        if (number < 0) fail("has a tile with a negative number");
        const std::optional<MapPicture>& own = tile.picture;
        if (own &&
            (!own->image || own->rect.empty() || own->rect.intersection({{0, 0}, own->image->size}) != own->rect)) {
            fail(fmt::format("has tile {} outside its image", number));
        }
    }
}

}  // namespace sheaf
