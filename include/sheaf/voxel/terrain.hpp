#pragma once

#include <sheaf/voxel/generator.hpp>

namespace sheaf {

/// The blocks of the built-in terrain, and a few to build with. Each type's name is its member's.
struct TerrainBlocks {
    Block stone, dirt, grass, turf, sand, snow, water, log, leaves, gold_leaves, needles;
    Block tall_grass, poppy, buttercup, crystal;
    Block planks, bricks, glass, slab, torch, lamp;

    /// Adds them, with their textures, to `types`.
    static TerrainBlocks add_to(BlockTypes& types);
};

/// A `Generator` of endless seas, hills, forests, mountains and caves between y = -64 and 256, with the sea's surface
/// at 0. A seed gives the same blocks on every CPU.
struct Terrain {
    TerrainBlocks blocks{};
    std::uint32_t seed = 0;

    void operator()(const ColumnDraft& draft) const;

    /// The y of the ground, leaving out trees and caves.
    double height_at(double x, double z) const;
};

}  // namespace sheaf
