#pragma once

#include <sheaf/voxel/noise.hpp>
#include <sheaf/voxel/terrain.hpp>

namespace sheaf::voxel {

/// What the terrain is like at one point of the map.
struct Site {
    float height = 0;
    /// From 0 in the lowlands to 1 in the heart of a range.
    float mountain = 0;
    /// From 0 in a meadow to 1 in a forest.
    float woods = 0;
};

/// The map of the built-in terrain.
class Landscape {
public:
    explicit Landscape(std::uint32_t seed);

    Site at(double x, double z) const;

    /// The sites under a draft's cells, in the order of `cell_index`.
    std::array<Site, chunk_area> under(const ColumnDraft& draft) const;

private:
    std::array<Noise, 5> fields_;
};

/// The chance that a tree stands on one plot of a site.
float tree_chance(const Site& site);

/// Whether the trees of a site are conifers. `chance` is from 0 to 1, and mixes the two kinds where they meet.
bool has_conifers(const Site& site, float chance);

/// The coarsest cells in which single trees are drawn. Coarser ones show a forest as a roof of leaves.
inline constexpr int coarsest_tree_step = 4;

/// Adds every tree that reaches into the draft.
void plant_trees(const Terrain& terrain, const Landscape& landscape, const ColumnDraft& draft);

/// From 0 up to 1.
inline float unit_fraction(std::uint32_t bits) {
    return static_cast<float>(bits & 0xffffU) / 65'536;
}

}  // namespace sheaf::voxel
