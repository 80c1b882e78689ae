#include <algorithm>

#include <fmt/core.h>

#include <sheaf/assets/tile_grid.hpp>
#include <sheaf/core/error.hpp>

namespace sheaf {
namespace {

std::uint64_t chunk_key(glm::ivec2 cell) {
    const glm::uvec2 corner = TileGrid::chunk_corner(cell);
    return std::uint64_t{corner.y} << 32U | corner.x;
}

void check_within_reach(glm::dvec2 first, glm::dvec2 end) {
    if (std::min(first.x, first.y) < -TileGrid::reach || std::max(end.x, end.y) > TileGrid::reach) {
        throw Error(fmt::format("cells must lie within {} of the origin", TileGrid::reach));
    }
}

}  // namespace

const TileGrid::Chunk* TileGrid::find_chunk(glm::ivec2 cell) const {
    const auto found = chunks_.find(chunk_key(cell));
    return found == chunks_.end() ? nullptr : &found->second;
}

void TileGrid::set(glm::ivec2 cell, Tile tile) {
    set({cell, {1, 1}}, {&tile.bits, 1});
}

void TileGrid::set(const PixelRect& cells, std::span<const std::uint32_t> tiles) {
    check_within_reach(cells.position, glm::dvec2(cells.position) + glm::dvec2(cells.size));
    if (std::min(cells.size.x, cells.size.y) < 0 || std::int64_t{cells.size.x} * cells.size.y != std::ssize(tiles)) {
        throw Error(fmt::format("{} tiles do not fill {}x{} cells", tiles.size(), cells.size.x, cells.size.y));
    }
    for (glm::ivec2 cell = cells.position; !tiles.empty();) {
        const int count = std::min(chunk_corner(cell).x + chunk_side, cells.end().x) - cell.x;
        set_within_chunk(cell, tiles.first(count));
        tiles = tiles.subspan(count);
        cell.x += count;
        if (cell.x == cells.end().x) cell = {cells.position.x, cell.y + 1};
    }
}

void TileGrid::set_within_chunk(glm::ivec2 first_cell, std::span<const std::uint32_t> row) {
    const auto is_filled = [](std::uint32_t bits) { return bits != 0; };
    const auto first = std::ranges::find_if(row, is_filled);
    if (first == row.end() && find_chunk(first_cell) == nullptr) return;
    std::ranges::transform(row, &chunks_[chunk_key(first_cell)][index_in_chunk(first_cell)],
                           [](std::uint32_t bits) { return Tile{bits}; });
    if (first == row.end()) return;
    const auto end = std::ranges::find_if(row.rbegin(), row.rend(), is_filled).base();
    const PixelRect filled{first_cell + glm::ivec2(first - row.begin(), 0), {end - first, 1}};
    bounds_ = bounds_.empty() ? filled : bounds_.joined(filled);
}

}  // namespace sheaf
