#include <algorithm>
#include <bit>
#include <set>

#include <sheaf/voxel/chunk.hpp>
#include <sheaf/voxel/noise.hpp>
#include <sheaf/voxel/terrain.hpp>

#include "voxel/sample_blocks.hpp"

namespace sheaf::testing {
namespace {

TEST(Noise, FillsAGridWithTheValuesOfItsPoints) {
    const Noise noise{.seed = 7, .wavelength = 37};
    for (const glm::dvec3 step : {glm::dvec3(1), glm::dvec3(0.3, -2, 90)}) {
        const glm::dvec3 origin{-1e9, -20.5, 3};
        std::vector<float> samples(chunk_volume);
        noise.fill(origin, step, samples);
        CellBox::of_chunk({0, 0, 0}).for_each([&](glm::ivec3 cell) {
            ASSERT_NEAR(samples[cell_index(cell)], noise.at(origin + step * glm::dvec3(cell)), 1e-5);
        });
        EXPECT_THAT(std::ranges::max(samples), ::testing::AllOf(::testing::Gt(0.1), ::testing::Lt(1)));
        EXPECT_THAT(std::ranges::min(samples), ::testing::AllOf(::testing::Lt(-0.1), ::testing::Gt(-1)));
    }
}

TEST(Noise, IsSmoothAcrossTheLattice) {
    const Noise noise{.wavelength = 1, .octaves = 1};
    for (int i = -3'000; i < 3'000; ++i) {
        ASSERT_NEAR(noise.at(glm::dvec3(i * 1e-3)), noise.at(glm::dvec3((i + 1) * 1e-3)), 6e-3);
    }
    EXPECT_THAT([] { Noise{.octaves = 0}.at({}); }, fails_with("octaves"));
}

struct BuiltInTerrain : ::testing::Test {
    BlockTypes types;
    Terrain terrain{TerrainBlocks::add_to(types), 1};

    std::vector<Block> column(int x, int z, int step = 1) const {
        std::vector<Block> blocks(std::size_t{10} * chunk_volume);
        terrain({{x, -64 * step, z}, step, blocks});
        return blocks;
    }
};

// Saved worlds hold only their edits, so a change to these numbers changes the ground under people's buildings.
TEST_F(BuiltInTerrain, NeverChangesForASeed) {
    std::vector<float> samples(chunk_volume);
    Noise{.seed = 1}.fill({-100, 0.5, 1e6}, {1, 1, 1}, samples);
    std::uint32_t sum = 0;
    for (const float sample : samples) sum = sum * 31 + std::bit_cast<std::uint32_t>(sample);
    EXPECT_EQ(sum, 3250337245U);

    sum = 0;
    for (int x = -2'048; x < 2'048; x += 256) {
        for (const Block block : column(x, 64)) sum = sum * 31 + block.id;
    }
    EXPECT_EQ(sum, 2823060621U);
}

TEST_F(BuiltInTerrain, HasHillsCavesWaterAndTreesInHalfAByteACell) {
    std::set<std::string> names;
    std::size_t cave_cells = 0;
    for (int x = -4'096; x < 4'096; x += 128) {
        const std::vector<Block> blocks = column(x, -96);
        cave_cells += std::ranges::count(std::span(blocks).first(std::size_t{50} * chunk_area), air);
        for (std::span<const Block> rest = blocks; !rest.empty(); rest = rest.subspan(chunk_volume)) {
            const Chunk chunk(rest.first<chunk_volume>());
            for (const Block block : chunk.palette()) names.insert(types[block].name);
            EXPECT_LE(chunk.memory_bytes(), chunk_volume / 2 + 128U);
        }
    }
    EXPECT_THAT(names,
                ::testing::IsSupersetOf({"stone", "dirt", "grass", "sand", "water", "log", "leaves", "crystal"}));
    EXPECT_GT(cave_cells, 1'000U);
}

TEST_F(BuiltInTerrain, KeepsItsHeightAtEveryLevel) {
    for (const int step : {8, 16, 32}) {
        const std::vector<Block> blocks = column(-32 * step, 0, step);
        for (int x = 0; x < chunk_size; ++x) {
            int top = 0;
            while (types.fills_cell(blocks[cell_index({x, top, 0})]) ||
                   blocks[cell_index({x, top, 0})] == terrain.blocks.leaves ||
                   blocks[cell_index({x, top, 0})] == terrain.blocks.needles)
                ++top;
            EXPECT_NEAR((top - 64) * step, terrain.height_at((x - 31.5) * step, 0.5 * step), 1.5 * step);
        }
    }
}

}  // namespace
}  // namespace sheaf::testing
