#pragma once

#include <array>
#include <optional>
#include <vector>

#include <sheaf/voxel/block_types.hpp>

namespace sheaf {

/// The light in a cell, from 0 to `full_light`.
struct CellLight {
    int sky = full_light;
    int block = 0;

    constexpr std::uint8_t byte() const { return static_cast<std::uint8_t>(sky << 4 | block); }
    static constexpr CellLight from_byte(std::uint8_t byte) { return {byte >> 4, byte & full_light}; }
    friend constexpr bool operator==(CellLight, CellLight) = default;
};

/// The axes along a quad's width and height: y and z for a face across x, x and z across y, x and y across z.
constexpr int width_axis(BlockFace face) {
    return axis_of(face) == 0 ? 1 : 0;
}

constexpr int height_axis(BlockFace face) {
    return axis_of(face) == 2 ? 1 : 2;
}

/// A rectangle of like faces in a chunk, or one piece of a shaped block, as the vertex shader reads it.
struct alignas(8) Quad {
    /// From bit 0: x, y and z of its lowest cell, width - 1 and height - 1 (5 bits each), the face (3), and the flags.
    /// A piece has face 6, and its index in the shape in place of width and height.
    std::uint32_t place = 0;
    /// From bit 0: the block (16 bits), the occlusion of each corner (2 each), and the `CellLight` (8).
    std::uint32_t look = 0;

    static constexpr unsigned width_shift = 15;
    static constexpr unsigned height_shift = 20;
    static constexpr unsigned face_shift = 25;
    static constexpr std::uint32_t piece_flag = 6U << face_shift;
    /// The camera does not see it, and the sun does not.
    static constexpr std::uint32_t hidden_flag = 1U << 28U;
    static constexpr std::uint32_t no_shadow_flag = 1U << 29U;
    /// Its top edge meets the surface from below, and must not poke through.
    static constexpr std::uint32_t tucked_flag = 1U << 30U;

    static constexpr std::uint32_t place_of(glm::ivec3 cell) { return cell.x | cell.y << 5 | cell.z << 10; }

    static constexpr std::uint32_t place_of(glm::ivec3 cell, BlockFace face, glm::ivec2 size = {1, 1}) {
        return place_of(cell) | (size.x - 1) << width_shift | (size.y - 1) << height_shift |
               static_cast<unsigned>(face) << face_shift;
    }

    static constexpr std::uint32_t look_of(Block block, std::uint32_t occlusion, std::uint32_t light) {
        return block.id | occlusion << 16U | light << 24U;
    }

    glm::ivec3 cell() const { return glm::ivec3(place, place >> 5U, place >> 10U) & 31; }
    glm::ivec2 size() const { return (glm::ivec2(place >> width_shift, place >> height_shift) & 31) + 1; }
    BlockFace face() const { return static_cast<BlockFace>(place >> face_shift & 7U); }
    bool is_piece() const { return (place & piece_flag) == piece_flag; }
    int piece() const { return static_cast<int>(place >> width_shift & 1023U); }
    bool hidden() const { return (place & hidden_flag) != 0; }

    Block block() const { return {static_cast<std::uint16_t>(look)}; }
    /// From 0 in the open to 3 in a nook. Bit 0 of `corner` picks the far end of the width, and bit 1 of the height.
    int occlusion(int corner) const { return static_cast<int>(look >> (16 + 2 * corner) & 3U); }
    CellLight light() const { return CellLight::from_byte(static_cast<std::uint8_t>(look >> 24U)); }

    /// The cells whose faces it covers.
    CellBox cells() const {
        const glm::ivec2 extent = is_piece() ? glm::ivec2(1) : size();
        if (axis_of(face()) == 0) return {cell(), cell() + glm::ivec3(1, extent)};
        return {cell(), cell() + (axis_of(face()) == 1 ? glm::ivec3(extent.x, 1, extent.y) : glm::ivec3(extent, 1))};
    }

    friend auto operator<=>(Quad, Quad) = default;
};

inline constexpr std::array all_opacities{Opacity::opaque, Opacity::cutout, Opacity::translucent};

/// A chunk's quads, grouped so that all those that face away from a camera can be dropped at once.
class ChunkMesh {
public:
    /// The quads that face one way; with no face, the pieces of shaped blocks.
    /// Translucent faces are in the order that a camera in front of them needs: the farthest first.
    std::vector<Quad>& group(Opacity opacity, std::optional<BlockFace> face) { return groups_[index(opacity, face)]; }
    const std::vector<Quad>& group(Opacity opacity, std::optional<BlockFace> face) const {
        return groups_[index(opacity, face)];
    }

    std::size_t quad_count() const;

    /// Keeps the memory.
    void clear();

private:
    static std::size_t index(Opacity opacity, std::optional<BlockFace> face) {
        return 7 * static_cast<std::size_t>(opacity) + (face ? static_cast<std::size_t>(*face) : 6);
    }

    std::array<std::vector<Quad>, 21> groups_;
};

}  // namespace sheaf
