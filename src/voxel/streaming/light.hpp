#pragma once

#include <sheaf/voxel/mesher.hpp>

#include "voxel/streaming/column.hpp"

namespace sheaf::voxel {

/// How far an edit can change the light, or the light on a face.
inline constexpr int light_reach = full_light + 1;

/// `CellLight::byte` for each cell of a `PaddedChunk`.
using PaddedLight = std::array<std::uint8_t, padded_volume>;

/// Works out light from the blocks alone, so it is never stored, and does not depend on what was loaded when. Sky light
/// falls straight down undimmed; both kinds lose 1 with each other step, and only opaque cubes stop them.
class Lighter {
public:
    /// Lights chunk `y` of the middle column.
    void light(const Neighborhood& around, int y, PaddedLight& light);

private:
    /// A bit for each cell within `light_reach` of the chunk: a word along x, by y and z, within a border of zeros.
    static constexpr int region_size = chunk_size + 2 * light_reach;
    static constexpr int pitch = region_size + 2;
    using Region = std::array<std::uint64_t, std::size_t{pitch} * pitch>;

    static constexpr int row_of(int y, int z) { return (y + light_reach + 1) * pitch + z + light_reach + 1; }

    void find_open_cells(const Neighborhood& around, int bottom);
    void start_sky(const Neighborhood& around, int bottom);
    void find_glows(const Neighborhood& around, int bottom);
    void spread();
    void record(std::uint8_t value, PaddedLight& light);

    Region open_{};
    /// The cells at least as bright as the level being worked on, and as the level before.
    Region lit_{}, brighter_{};
    std::array<std::vector<glm::ivec3>, full_light + 1> glows_;
};

}  // namespace sheaf::voxel
