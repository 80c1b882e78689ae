#pragma once

#include <memory>
#include <span>

#include <sheaf/voxel/quad.hpp>

namespace sheaf {

inline constexpr int padded_size = chunk_size + 2;
inline constexpr int padded_volume = padded_size * padded_size * padded_size;

/// Where a cell, from -1 to 32 on each axis, lies in a `PaddedChunk`: x runs fastest, then z, then y.
constexpr int padded_index(glm::ivec3 cell) {
    return cell.x + 1 + padded_size * (cell.z + 1 + padded_size * (cell.y + 1));
}

/// A chunk and the layer of its neighbours' cells around it, as arrays of `padded_volume` bytes that the caller owns.
struct PaddedChunk {
    /// The low byte of each `Block`. A number that names no type is air.
    std::span<const std::uint8_t> blocks{};
    /// Empty if no block is numbered over 255.
    std::span<const std::uint8_t> high_bytes{};
    /// Each cell's `CellLight::byte`. Empty is daylight everywhere.
    std::span<const std::uint8_t> light{};

    Block block_at(int index) const {
        return {static_cast<std::uint16_t>(blocks[index] | (high_bytes.empty() ? 0 : high_bytes[index] << 8))};
    }

    std::uint8_t light_at(int index) const { return light.empty() ? CellLight{}.byte() : light[index]; }
};

struct MeshOptions {
    bool ambient_occlusion = true;
    /// Off gives a quad a face, from a plain loop over the cells.
    bool greedy = true;
    /// Off also gives the other faces of each cube that shows at least one, marked as hidden.
    bool hidden_faces = true;
    /// With `greedy` off, also gives the merged quads, as hidden ones that cast the shadows in place of the others.
    /// Other triangles would round to other texels of a shadow map, and one texel can cover many pixels.
    bool merged_shadows = false;

    friend bool operator==(const MeshOptions&, const MeshOptions&) = default;
};

/// Turns blocks into quads. A face shows unless the cell before it holds an opaque cube or the same block. Faces merge
/// only where block, light and occlusion agree, so merging never changes the picture. Use one mesher a thread.
class Mesher {
public:
    explicit Mesher(const BlockTypes& types);
    ~Mesher();
    Mesher(Mesher&& other) noexcept;
    Mesher& operator=(Mesher&& other) noexcept;

    /// Replaces what `mesh` holds. Throws `Error` if one of the chunk's arrays has the wrong size.
    void mesh(const PaddedChunk& chunk, ChunkMesh& mesh, const MeshOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sheaf
