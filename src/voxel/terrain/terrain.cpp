#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "voxel/terrain/landscape.hpp"

namespace sheaf {
namespace {

using voxel::Site;
using voxel::unit_fraction;
using Sites = std::array<Site, chunk_area>;

constexpr int cave_floor = -40;
constexpr int cave_ceiling = 64;

/// The blocks of one upright line of a draft, by the number of cells under each boundary.
struct Strata {
    int rock_end, ground_end;
    Block soil, surface, cover;
};

float steepness(const Sites& sites, int x, int z, int step) {
    const auto rise = [&](int other) { return std::abs(sites[other].height - sites[cell_index({x, 0, z})].height); };
    return std::max(rise(cell_index({x ^ 1, 0, z})), rise(cell_index({x, 0, z ^ 1}))) / static_cast<float>(step);
}

Block surface_of(const Site& site, float slope, float chance, const TerrainBlocks& blocks) {
    if (site.height < 1.5F) return blocks.sand;
    if (site.height > 112 + 10 * chance + 30 * slope) return blocks.snow;
    if (site.height + 60 * slope > 122 + 10 * chance) return blocks.stone;
    return blocks.grass;
}

/// What grows on grass.
Block cover_of(const Site& site, std::uint32_t luck, int step, const TerrainBlocks& blocks) {
    const float chance = unit_fraction(luck);
    if (step > voxel::coarsest_tree_step) {
        if (chance >= 1.2F * voxel::tree_chance(site)) return air;
        return voxel::has_conifers(site, unit_fraction(luck >> 16U)) ? blocks.needles : blocks.leaves;
    }
    if (step > 1 || chance > 0.07F) return air;
    if (chance > 0.012F * (1 - site.woods)) return blocks.tall_grass;
    return (luck >> 16U & 1U) != 0 ? blocks.poppy : blocks.buttercup;
}

Strata strata_at(const Terrain& terrain, const ColumnDraft& draft, const Sites& sites, int x, int z) {
    const TerrainBlocks& blocks = terrain.blocks;
    const Site& site = sites[cell_index({x, 0, z})];
    const glm::ivec3 place{draft.origin.x + x * draft.step, 0, draft.origin.z + z * draft.step};
    const float chance = unit_fraction(hash_cell(place >> 2, terrain.seed));
    const Block surface = surface_of(site, steepness(sites, x, z, draft.step), chance, blocks);

    // Low land would round to the level of the sea, and shallows to land, so each is kept on its own side.
    const auto cells = static_cast<int>(std::lround(site.height / static_cast<float>(draft.step)));
    const int ground = (site.height < -0.5F ? std::min(cells, -1) : cells) - draft.origin.y / draft.step;
    Strata strata{ground - 1 - 3 / draft.step, ground, surface, surface, air};
    if (surface != blocks.grass) return strata;
    strata.soil = draft.step == 1 ? blocks.dirt : blocks.turf;
    strata.surface = draft.step == 1 ? blocks.grass : blocks.turf;
    strata.cover = cover_of(site, hash_cell(place, terrain.seed + 2), draft.step, blocks);
    if (strata.cover && draft.step > 2 * voxel::coarsest_tree_step) strata.surface = std::exchange(strata.cover, air);
    return strata;
}

void lay_ground(const Terrain& terrain, const ColumnDraft& draft, const Sites& sites) {
    const int sea = std::clamp(-draft.origin.y / draft.step, 0, draft.height());
    std::ranges::fill(draft.blocks.first(static_cast<std::size_t>(sea) * chunk_area), terrain.blocks.water);
    std::array<Strata, chunk_area> lines{};
    for (int i = 0; i < chunk_area; ++i) lines[i] = strata_at(terrain, draft, sites, i % chunk_size, i / chunk_size);

    const int all_rock = std::clamp(std::ranges::min(lines, {}, &Strata::rock_end).rock_end, 0, draft.height());
    std::ranges::fill(draft.blocks.first(static_cast<std::size_t>(all_rock) * chunk_area), terrain.blocks.stone);
    for (int i = 0; i < chunk_area; ++i) {
        const auto lay = [&](int from, int to, Block block) {
            for (int y = std::max(from, 0); y < std::min(to, draft.height()); ++y)
                draft.blocks[y * chunk_area + i] = block;
        };
        const Strata& line = lines[i];
        lay(all_rock, line.rock_end, terrain.blocks.stone);
        lay(line.rock_end, line.ground_end - 1, line.soil);
        lay(line.ground_end - 1, line.ground_end, line.surface);
        if (line.cover) lay(line.ground_end, line.ground_end + 1, line.cover);
    }
}

/// Tunnels run where two noises are both near zero. They narrow towards their limits, and stay clear of the sea.
void dig_caves(const Terrain& terrain, const ColumnDraft& draft, const Sites& sites) {
    const int top = static_cast<int>(std::ranges::max(sites, {}, &Site::height).height) + 2;
    const int first = std::max(cave_floor - draft.origin.y, 1);
    const int end = std::min(std::min(cave_ceiling, top) - draft.origin.y, draft.height());
    if (first >= end) return;
    std::array<std::vector<float>, 2> fields;
    for (std::uint32_t seed = terrain.seed + 3; std::vector<float> & field : fields) {
        field.resize(static_cast<std::size_t>(end - first) * chunk_area);
        Noise{.seed = seed++, .wavelength = 90, .octaves = 2}.fill(draft.center_of({0, first, 0}), {1, 1, 1}, field);
    }
    CellBox{{0, first, 0}, {chunk_size, end, chunk_size}}.for_each([&](glm::ivec3 cell) {
        const int y = draft.origin.y + cell.y;
        const float width = 0.0014F * static_cast<float>(std::min({y - cave_floor, cave_ceiling - y, 8})) / 8;
        const int i = cell_index(cell) - first * chunk_area;
        if (fields[0][i] * fields[0][i] + fields[1][i] * fields[1][i] >= width) return;
        const float ground = sites[i % chunk_area].height;
        if (ground < 5 && static_cast<float>(y) > ground - 7) return;
        const bool on_deep_floor =
            draft[cell - glm::ivec3(0, 1, 0)] == terrain.blocks.stone && static_cast<float>(y) < ground - 10;
        draft[cell] =
            on_deep_floor && hash_cell(draft.origin + cell, terrain.seed) % 160 == 0 ? terrain.blocks.crystal : air;
    });
}

}  // namespace

void Terrain::operator()(const ColumnDraft& draft) const {
    const voxel::Landscape landscape(seed);
    const Sites sites = landscape.under(draft);
    lay_ground(*this, draft, sites);
    if (draft.step == 1) dig_caves(*this, draft, sites);
    if (draft.step <= voxel::coarsest_tree_step) voxel::plant_trees(*this, landscape, draft);
}

double Terrain::height_at(double x, double z) const {
    return voxel::Landscape(seed).at(x, z).height;
}

}  // namespace sheaf
