#include "voxel/terrain/landscape.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf::voxel {
namespace {

Site site_from(const std::array<float, 5>& fields) {
    const auto [continent, hills, ranges, ridges, forest] = fields;
    const float inland = glm::smoothstep(-0.16F, 0.06F, continent);
    const float mountain = glm::smoothstep(0.0F, 0.26F, ranges + 0.3F * continent) * inland;
    const float crest = std::max(0.0F, 1 - 3.4F * std::abs(ridges));
    const float lowland = 7 + 95 * continent + (45 + 45 * inland + 50 * mountain) * hills;
    return {.height = std::clamp(lowland + mountain * (18 + 200 * crest * crest), -44.0F, 250.0F),
            .mountain = mountain,
            .woods = glm::smoothstep(-0.1F, 0.08F, forest)};
}

}  // namespace

Landscape::Landscape(std::uint32_t seed)
    : fields_{{{.wavelength = 1'300, .octaves = 4},
               {.wavelength = 170, .octaves = 5, .gain = 0.48F},
               {.wavelength = 1'500, .octaves = 2},
               {.wavelength = 640, .octaves = 6, .gain = 0.45F},
               {.wavelength = 260, .octaves = 2}}} {
    for (int i = 0; Noise & field : fields_) field.seed = hash_cell({i++, 0, 0}, seed);
}

Site Landscape::at(double x, double z) const {
    std::array<float, 5> values{};
    std::ranges::transform(fields_, values.begin(), [&](const Noise& field) { return field.at({x, 0, z}); });
    return site_from(values);
}

std::array<Site, chunk_area> Landscape::under(const ColumnDraft& draft) const {
    const glm::dvec3 first = draft.center_of({0, 0, 0});
    std::array<std::array<float, chunk_area>, 5> maps{};
    for (std::size_t i = 0; i < maps.size(); ++i)
        fields_[i].fill({first.x, 0, first.z}, glm::dvec3(draft.step), maps[i]);
    std::array<Site, chunk_area> sites;
    for (int i = 0; i < chunk_area; ++i)
        sites[i] = site_from({maps[0][i], maps[1][i], maps[2][i], maps[3][i], maps[4][i]});
    return sites;
}

float tree_chance(const Site& site) {
    if (site.height < 3) return 0;
    return (0.07F + 0.68F * site.woods) * (1 - glm::smoothstep(50.0F, 85.0F, site.height));
}

bool has_conifers(const Site& site, float chance) {
    return site.height + 60 * site.mountain > 26 + 24 * chance;
}

}  // namespace sheaf::voxel
