#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>

#include <sheaf/core/rect.hpp>

namespace sheaf {

/// What a cell of a map holds, packed as Tiled packs it: `Tile{5 | Tile::flip_x}`.
struct Tile {
    static constexpr std::uint32_t flip_x = 1U << 31U;
    static constexpr std::uint32_t flip_y = 1U << 30U;
    /// Swaps x and y before the other flips. In a hexagonal map it is a turn of 60 degrees instead.
    static constexpr std::uint32_t flip_diagonal = 1U << 29U;
    /// In a hexagonal map only.
    static constexpr std::uint32_t turn_120 = 1U << 28U;

    std::uint32_t bits = 0;

    /// A tile set's `first_id` plus the tile's number in that set. 0 is an empty cell.
    constexpr std::uint32_t id() const { return bits & (turn_120 - 1); }
    constexpr std::uint32_t flags() const { return bits - id(); }
    constexpr bool has(std::uint32_t flag) const { return (bits & flag) != 0; }

    constexpr explicit operator bool() const { return id() != 0; }
    friend constexpr bool operator==(Tile, Tile) = default;
};

/// The cells of a tile layer. It has no edges: any cell can be set, and only squares with a tile in them take memory.
class TileGrid {
public:
    /// Cells are within this of the origin.
    static constexpr int reach = 1 << 20;
    static constexpr int chunk_side = 32;
    using Chunk = std::array<Tile, std::size_t{chunk_side} * chunk_side>;

    TileGrid() = default;

    /// From the `Tile::bits` of `size` cells at the origin, row by row.
    TileGrid(glm::ivec2 size, std::span<const std::uint32_t> tiles) { set({{0, 0}, size}, tiles); }

    Tile at(glm::ivec2 cell) const {
        const Chunk* chunk = find_chunk(cell);
        return chunk ? (*chunk)[index_in_chunk(cell)] : Tile{};
    }

    /// These throw `Error` for a cell beyond `reach`, or for too many or too few tiles.
    void set(glm::ivec2 cell, Tile tile);
    void set(const PixelRect& cells, std::span<const std::uint32_t> tiles);

    /// Holds every cell that has ever had a tile.
    const PixelRect& bounds() const { return bounds_; }

    /// For reading many neighbours quickly: the square that holds `cell`, or null if it is empty.
    const Chunk* find_chunk(glm::ivec2 cell) const;
    static constexpr glm::ivec2 chunk_corner(glm::ivec2 cell) { return {cell.x & -chunk_side, cell.y & -chunk_side}; }
    static constexpr int index_in_chunk(glm::ivec2 cell) {
        return (cell.y & (chunk_side - 1)) * chunk_side + (cell.x & (chunk_side - 1));
    }

private:
    void set_within_chunk(glm::ivec2 first_cell, std::span<const std::uint32_t> row);

    std::unordered_map<std::uint64_t, Chunk> chunks_;
    PixelRect bounds_;
};

}  // namespace sheaf
