#include <algorithm>

#include <hwy/targets.h>

#include <sheaf/voxel/mesher.hpp>

#include "voxel/sample_blocks.hpp"

namespace sheaf::testing {
namespace {

const CellBox own_cells = CellBox::of_chunk({0, 0, 0});

/// Cuts each quad into one for every face that it covers.
std::vector<Quad> single_faces(const std::vector<Quad>& quads) {
    std::vector<Quad> faces;
    for (const Quad quad : quads) {
        quad.cells().for_each([&](glm::ivec3 cell) {
            faces.push_back(quad.is_piece() ? quad : Quad{Quad::place_of(cell, quad.face()), quad.look});
        });
    }
    std::ranges::sort(faces);
    return faces;
}

struct Meshing : ::testing::Test, SampleBlocks {
    std::vector<std::uint8_t> low = std::vector<std::uint8_t>(padded_volume);
    std::vector<std::uint8_t> high;
    std::vector<std::uint8_t> light;

    void fill(const CellBox& box, Block block) {
        box.for_each([&](glm::ivec3 cell) {
            low[padded_index(cell)] = static_cast<std::uint8_t>(block.id);
            if (!high.empty()) high[padded_index(cell)] = static_cast<std::uint8_t>(block.id >> 8U);
        });
    }

    ChunkMesh mesh(const MeshOptions& options = {}) const {
        ChunkMesh result;
        Mesher(types).mesh({low, high, light}, result, options);
        return result;
    }

    /// Boxes of every size, from a few kinds of block, so that there is much to merge and much that nearly merges.
    void scatter(unsigned seed) {
        Dice dice(seed);
        const std::array kinds{air, air, stone, water, dice.block(types), dice.block(types), dice.block(types)};
        light.assign(seed % 2 == 0 ? padded_volume : 0, 0);
        for (int i = 0, count = 3 << seed % 11; i < count; ++i) {
            fill(dice.box_in(own_cells.grown(1), 2 + 60 / (1 + i / 8)), kinds[dice.below(kinds.size())]);
            if (light.empty()) continue;
            dice.box_in(own_cells.grown(1), 5).for_each([&](glm::ivec3 cell) {
                light[padded_index(cell)] = static_cast<std::uint8_t>(i % 3 * 0x71);
            });
        }
    }

    void expect_same_faces_as_plain(Mesher& mesher, bool occlusion) const {
        const ChunkMesh plain = mesh({.ambient_occlusion = occlusion, .greedy = false});
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            ChunkMesh greedy;
            mesher.mesh({low, high, light}, greedy, {.ambient_occlusion = occlusion});
            hwy::SetSupportedTargetsForTest(0);
            for (int group = 0; group < 21; ++group) {
                const Opacity opacity = all_opacities[group / 7];
                const auto face = group % 7 < 6 ? std::optional(all_faces[group % 7]) : std::nullopt;
                ASSERT_TRUE(single_faces(greedy.group(opacity, face)) == single_faces(plain.group(opacity, face)))
                    << hwy::TargetName(target) << ", group " << group;
            }
        }
    }
};

TEST_F(Meshing, GreedyQuadsCoverExactlyThePlainFaces) {
    Mesher mesher(types);
    for (unsigned seed = 0; seed < 33; ++seed) {
        SCOPED_TRACE(seed);
        scatter(seed);
        expect_same_faces_as_plain(mesher, seed % 3 != 0);
    }
}

TEST_F(Meshing, TellsApartHundredsOfTypes) {
    for (const std::size_t count : {256, 700}) {
        while (types.block_count() < count) {
            types.add({.name = std::to_string(types.block_count()), .opacity = all_opacities[types.block_count() % 3]});
        }
        high.assign(count > 256 ? padded_volume : 0, 0);
        Mesher mesher(types);
        for (unsigned seed = 0; seed < 9; ++seed) {
            scatter(seed);
            if (count > 256) fill({{0, 0, 0}, {4, 4, 4}}, stone);
            if (count > 256) fill({{4, 0, 0}, {8, 4, 4}}, {static_cast<std::uint16_t>(stone.id + 512)});
            expect_same_faces_as_plain(mesher, true);
        }
    }
}

TEST_F(Meshing, MakesSixQuadsOfABoxAndNoneOfABuriedChunk) {
    fill(own_cells, stone);
    const ChunkMesh box = mesh();
    EXPECT_EQ(box.quad_count(), 6U);
    for (const BlockFace face : all_faces) EXPECT_EQ(box.group(Opacity::opaque, face).at(0).size(), glm::ivec2(32));
    fill(own_cells.grown(1), brick);
    EXPECT_EQ(mesh().quad_count(), 0U);
}

TEST_F(Meshing, GivesEveryFaceOfACheckerboard) {
    own_cells.grown(1).for_each(
        [&](glm::ivec3 cell) { fill(CellBox::of(cell), (cell.x + cell.y + cell.z) % 2 == 0 ? stone : air); });
    EXPECT_EQ(mesh().quad_count(), 3U * chunk_volume);
    own_cells.grown(1).for_each(
        [&](glm::ivec3 cell) { fill(CellBox::of(cell), (cell.x + cell.y + cell.z) % 2 == 0 ? water : glass); });
    EXPECT_EQ(mesh().quad_count(), 6U * chunk_volume);
}

TEST_F(Meshing, ShowsBothSidesWhereWaterMeetsGlassFarthestFirst) {
    fill({{0, 0, 0}, {2, 1, 1}}, water);
    fill({{2, 0, 0}, {4, 1, 1}}, glass);
    fill(CellBox::of({4, 0, 0}), stone);
    const ChunkMesh result = mesh({.ambient_occlusion = false});
    const auto quad = [](int x, BlockFace face, Block block) {
        return Quad{Quad::place_of({x, 0, 0}, face), Quad::look_of(block, 0, 0xf0)};
    };
    EXPECT_EQ(result.group(Opacity::translucent, BlockFace::east), std::vector{quad(1, BlockFace::east, water)});
    EXPECT_EQ(result.group(Opacity::translucent, BlockFace::west),
              (std::vector{quad(2, BlockFace::west, glass), quad(0, BlockFace::west, water)}));
    EXPECT_EQ(result.group(Opacity::opaque, BlockFace::west), std::vector{quad(4, BlockFace::west, stone)});
}

TEST_F(Meshing, TakesOcclusionFromAcrossTheChunksCorner) {
    fill(CellBox::of({31, 31, 0}), stone);
    const auto corners = [&] {
        const Quad top = mesh().group(Opacity::opaque, BlockFace::up).at(0);
        return std::array{top.occlusion(0), top.occlusion(1), top.occlusion(2), top.occlusion(3)};
    };
    fill(CellBox::of({32, 32, -1}), stone);
    EXPECT_EQ(corners(), (std::array{0, 1, 0, 0}));
    fill(CellBox::of({32, 32, 0}), stone);
    EXPECT_EQ(corners(), (std::array{0, 2, 0, 1}));
    fill(CellBox::of({31, 32, -1}), stone);
    EXPECT_EQ(corners(), (std::array{1, 3, 0, 1}));
}

TEST_F(Meshing, MarksTheFacesThatItIsToldNotToLeaveOut) {
    fill({{0, 0, 0}, {3, 3, 3}}, stone);
    const ChunkMesh all = mesh({.greedy = false, .hidden_faces = false});
    EXPECT_EQ(all.quad_count(), 6U * 26);
    EXPECT_EQ(std::ranges::count_if(all.group(Opacity::opaque, BlockFace::up), &Quad::hidden), 26 - 9);
}

TEST_F(Meshing, RefusesArraysOfTheWrongSize) {
    light.resize(chunk_volume);
    EXPECT_THAT([&] { mesh(); }, fails_with("34 x 34 x 34"));
}

}  // namespace
}  // namespace sheaf::testing
