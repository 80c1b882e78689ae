#include <algorithm>
#include <array>
#include <cmath>

#include <sheaf/core/error.hpp>
#include <sheaf/voxel/noise.hpp>

// Gradient noise is a sum over a lattice cell's corners of weight(x) weight(y) weight(z) (gradient . offset). On a grid
// that sum is taken one axis at a time: along x for each lattice line, along z for each lattice layer, and only along y
// for each sample, which leaves it four multiplications an octave. Every vector lane does the arithmetic of a sample
// in the same order, so the vectors' width cannot change the result.

namespace sheaf {
namespace {

struct Octave {
    std::uint32_t seed;
    double frequency;
    /// Keeps the octaves' lattices, where each is zero, from lining up.
    glm::dvec3 shift;
    float strength;
};

template <typename Visit>
void for_each_octave(const Noise& noise, const Visit& visit) {
    if (noise.octaves < 1 || noise.octaves > 24 || !(noise.wavelength >= 1e-3)) {
        throw Error("noise needs 1 to 24 octaves and a wavelength of at least a millimetre");
    }
    float total = 0;
    for (int i = 0; i < noise.octaves; ++i) total = total * std::abs(noise.gain) + 1;
    Octave octave{0, 1 / noise.wavelength, {}, 1 / total};
    for (int i = 0; i < noise.octaves; ++i) {
        octave.seed = hash_cell({i, 0, 0}, noise.seed);
        octave.shift = glm::dvec3(glm::uvec3(octave.seed, octave.seed >> 8U, octave.seed >> 16U) & 255U) / 256.0;
        visit(octave);
        octave.frequency *= 2;
        octave.strength *= noise.gain;
    }
}

/// Its length is at most 2 / sqrt(3), which keeps an octave between -1 and 1.
glm::vec3 lattice_gradient(glm::ivec3 corner, std::uint32_t seed) {
    const std::uint32_t bits = hash_cell(corner, seed);
    const auto part = [&](unsigned shift) { return (static_cast<float>(bits >> shift & 3U) - 1.5F) * (4.0F / 9); };
    return {part(8), part(16), part(24)};
}

/// Where a coordinate lies on one axis of the lattice.
struct LatticePlace {
    std::array<int, 2> corners;
    /// From each corner.
    std::array<float, 2> offsets;
    std::array<float, 2> weights;
};

LatticePlace lattice_place(double coordinate, const Octave& octave, int axis) {
    const double scaled = coordinate * octave.frequency + octave.shift[axis];
    const double floor = std::floor(scaled);
    const auto corner = static_cast<std::uint32_t>(std::llrint(floor));  // the lattice repeats after 2^32 cells
    const auto t = static_cast<float>(scaled - floor);
    const float fade = t * t * t * (t * (t * 6 - 15) + 10);
    return {{static_cast<int>(corner), static_cast<int>(corner + 1)}, {t, t - 1}, {1 - fade, fade}};
}

using NoiseRow = std::array<float, chunk_size>;
using AxisPlaces = std::array<LatticePlace, chunk_size>;

/// A lattice line along x, blended to each sample's x: its value on the line, and its slopes away from it.
struct LatticeLine {
    NoiseRow value, slope_y, slope_z;
};

/// A lattice layer across y, blended to each sample's x and z.
struct LatticeLayer {
    std::array<float, chunk_area> value, slope_y;
};

/// Keeps what was made for the two lattice corners around a place, and reuses it as the place moves on.
template <typename Value>
class CornerPair {
public:
    template <typename Make>
    std::array<const Value*, 2> around(const LatticePlace& place, const Make& make) {
        for (const int corner : place.corners) {
            Entry& entry = entries_[corner & 1];
            if (entry.corner != corner) make(corner, entry.value);
            entry.corner = corner;
        }
        return {&entries_[place.corners[0] & 1].value, &entries_[place.corners[1] & 1].value};
    }

private:
    struct Entry {
        int corner;
        Value value;
    };
    // Each starts with a corner of the other's parity, which is never asked of it.
    std::array<Entry, 2> entries_{{{1, {}}, {0, {}}}};
};

void blend_line(const AxisPlaces& along_x, int y, int z, std::uint32_t seed, LatticeLine& line) {
    CornerPair<glm::vec3> gradients;
    for (int x = 0; x < chunk_size; ++x) {
        const LatticePlace& place = along_x[x];
        const auto [low, high] = gradients.around(
            place, [&](int corner, glm::vec3& gradient) { gradient = lattice_gradient({corner, y, z}, seed); });
        const glm::vec3 a = *low * place.weights[0];
        const glm::vec3 b = *high * place.weights[1];
        line.value[x] = a.x * place.offsets[0] + b.x * place.offsets[1];
        line.slope_y[x] = a.y + b.y;
        line.slope_z[x] = a.z + b.z;
    }
}

void blend_layer(const AxisPlaces& along_x, const AxisPlaces& along_z, int y, std::uint32_t seed, LatticeLayer& layer) {
    CornerPair<LatticeLine> lines;
    for (int z = 0; z < chunk_size; ++z) {
        const LatticePlace place = along_z[z];
        const auto [low, high] =
            lines.around(place, [&](int corner, LatticeLine& line) { blend_line(along_x, y, corner, seed, line); });
        const auto [near, far] = place.weights;
        for (int x = 0; x < chunk_size; ++x) {
            layer.value[z * chunk_size + x] = near * (low->value[x] + place.offsets[0] * low->slope_z[x]) +
                                              far * (high->value[x] + place.offsets[1] * high->slope_z[x]);
            layer.slope_y[z * chunk_size + x] = near * low->slope_y[x] + far * high->slope_y[x];
        }
    }
}

void add_octave(const Octave& octave, glm::dvec3 origin, glm::dvec3 step, std::span<float> samples) {
    AxisPlaces along_x;
    AxisPlaces along_z;
    for (int i = 0; i < chunk_size; ++i) {
        along_x[i] = lattice_place(origin.x + i * step.x, octave, 0);
        along_z[i] = lattice_place(origin.z + i * step.z, octave, 2);
    }
    CornerPair<LatticeLayer> layers;
    for (int y = 0; !samples.empty(); ++y, samples = samples.subspan(chunk_area)) {
        const LatticePlace place = lattice_place(origin.y + y * step.y, octave, 1);
        const auto [low, high] = layers.around(
            place, [&](int corner, LatticeLayer& layer) { blend_layer(along_x, along_z, corner, octave.seed, layer); });
        const float near = octave.strength * place.weights[0];
        const float far = octave.strength * place.weights[1];
        for (int i = 0; i < chunk_area; ++i) {
            samples[i] += near * (low->value[i] + place.offsets[0] * low->slope_y[i]) +
                          far * (high->value[i] + place.offsets[1] * high->slope_y[i]);
        }
    }
}

}  // namespace

float Noise::at(glm::dvec3 point) const {
    float sum = 0;
    for_each_octave(*this, [&](const Octave& octave) {
        const LatticePlace x = lattice_place(point.x, octave, 0);
        const LatticePlace y = lattice_place(point.y, octave, 1);
        const LatticePlace z = lattice_place(point.z, octave, 2);
        CellBox{{0, 0, 0}, {2, 2, 2}}.for_each([&](glm::ivec3 i) {
            const glm::vec3 gradient = lattice_gradient({x.corners[i.x], y.corners[i.y], z.corners[i.z]}, octave.seed);
            const float rise = gradient.x * x.offsets[i.x] + gradient.y * y.offsets[i.y] + gradient.z * z.offsets[i.z];
            sum += octave.strength * x.weights[i.x] * y.weights[i.y] * z.weights[i.z] * rise;
        });
    });
    return sum;
}

void Noise::fill(glm::dvec3 origin, glm::dvec3 step, std::span<float> samples) const {
    if (samples.size() % chunk_area != 0) throw Error("noise fills whole layers of 32 x 32 samples");
    std::ranges::fill(samples, 0.0F);
    for_each_octave(*this, [&](const Octave& octave) { add_octave(octave, origin, step, samples); });
}

}  // namespace sheaf
