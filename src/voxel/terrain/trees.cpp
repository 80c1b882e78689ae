#include <cmath>

#include "voxel/terrain/landscape.hpp"

namespace sheaf::voxel {
namespace {

/// The map is divided into square plots, each with at most one tree.
constexpr int plot_size = 8;
constexpr int crown_reach = 4;

struct Tree {
    glm::ivec3 foot;
    int height;
    bool conifer;
    bool golden;

    CellBox box() const {
        return {foot - glm::ivec3(crown_reach, 2, crown_reach), foot + glm::ivec3(5, height + 3, 5)};
    }

    bool in_crown(glm::ivec3 cell) const {
        const glm::ivec3 at = cell - foot;
        const int across = at.x * at.x + at.z * at.z;
        if (conifer) {
            const int below_tip = height + 1 - at.y;
            return at.y >= 2 && below_tip >= 0 && across <= below_tip * (2 + 2 * (below_tip % 2)) / 4;
        }
        const int above = at.y - height + 1;
        const auto ragged = static_cast<int>(hash_cell(cell, 0) % 4);
        return across + (above < 0 ? 3 : 1) * above * above + ragged <= 5 + height;
    }

    Block block_at(glm::ivec3 cell, const TerrainBlocks& blocks) const {
        if (cell.x == foot.x && cell.z == foot.z && cell.y < foot.y + height) return blocks.log;
        if (!in_crown(cell)) return air;
        if (conifer) return blocks.needles;
        return golden ? blocks.gold_leaves : blocks.leaves;
    }
};

std::optional<Tree> tree_on(glm::ivec3 plot, const Landscape& landscape, std::uint32_t seed) {
    const std::uint32_t luck = hash_cell(plot, seed);
    const std::uint32_t looks = hash_cell(plot, seed + 1);
    glm::ivec3 foot = plot * plot_size + glm::ivec3(looks % 6, 0, looks / 6 % 6);
    const Site site = landscape.at(foot.x + 0.5, foot.z + 0.5);
    if (unit_fraction(luck) >= tree_chance(site)) return std::nullopt;
    foot.y = static_cast<int>(std::lround(site.height));
    const bool conifer = has_conifers(site, unit_fraction(luck >> 16U));
    return Tree{foot, static_cast<int>(conifer ? 8 + looks / 36 % 5 : 5 + looks / 36 % 4), conifer, looks >> 29U == 0};
}

void draw_tree(const Tree& tree, const TerrainBlocks& blocks, const ColumnDraft& draft) {
    const CellBox box = tree.box().moved(-draft.origin);
    CellBox{box.min / draft.step, box.max / draft.step + 1}.intersection(draft.cells()).for_each([&](glm::ivec3 cell) {
        const Block block = tree.block_at(draft.origin + cell * draft.step + draft.step / 2, blocks);
        const bool fits = block == blocks.log ? draft.step == 1 : !draft[cell];
        if (block && fits) draft[cell] = block;
    });
}

}  // namespace

void plant_trees(const Terrain& terrain, const Landscape& landscape, const ColumnDraft& draft) {
    const glm::ivec3 first{draft.origin.x / plot_size - 1, 0, draft.origin.z / plot_size - 1};
    const int plots = chunk_size * draft.step / plot_size + 2;
    CellBox{first, first + glm::ivec3(plots, 1, plots)}.for_each([&](glm::ivec3 plot) {
        if (const auto tree = tree_on(plot, landscape, terrain.seed)) draw_tree(*tree, terrain.blocks, draft);
    });
}

}  // namespace sheaf::voxel
