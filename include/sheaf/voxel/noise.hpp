#pragma once

#include <cstdint>
#include <span>

#include <sheaf/voxel/grid.hpp>

namespace sheaf {

/// Octaves of 3D gradient noise, between -1 and 1. The same values give the same bits on every CPU.
/// Both functions throw `Error` unless there are 1 to 24 octaves and the wavelength is at least a millimetre.
struct Noise {
    std::uint32_t seed = 0;
    /// Of the first octave, in metres. Each further octave has half the wavelength.
    double wavelength = 64;
    int octaves = 4;
    /// Each octave's strength over that of the one before.
    float gain = 0.5F;

    float at(glm::dvec3 point) const;

    /// Samples layers of 32 x 32 points, `step` apart from `origin` upwards, in the order of `cell_index`: one layer
    /// for a height map, 32 for a chunk. It agrees with `at` to rounding, and is far faster, since neighbours share
    /// work. Throws `Error` unless `samples` holds whole layers.
    void fill(glm::dvec3 origin, glm::dvec3 step, std::span<float> samples) const;
};

/// Well-mixed bits for a cell, to scatter things with.
constexpr std::uint32_t hash_cell(glm::ivec3 cell, std::uint32_t seed) {
    std::uint32_t bits = (seed + 0x632be5abU) * 0x27d4eb2fU;
    for (const int coordinate : {cell.y, cell.z, cell.x}) {
        bits = (bits ^ static_cast<std::uint32_t>(coordinate)) * 0x9e3779b1U;
        bits ^= bits >> 15U;
    }
    bits *= 0x85ebca6bU;
    return bits ^ bits >> 13U;
}

}  // namespace sheaf
