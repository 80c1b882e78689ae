#include "canvas/overdraw.hpp"

#include <algorithm>

namespace sheaf::canvas {
namespace {

// Costs, in units of shading and blending one pixel.
constexpr float cost_of_clearing_depth = 0.1F;
constexpr float cost_of_testing_depth = 0.2F;
constexpr float cost_of_reordering = 40;
constexpr float cost_of_a_quad = 300;

constexpr std::size_t samples = 128;

void append_quad(std::vector<std::uint32_t>& indices, std::size_t record, std::uint32_t flags) {
    for (const std::uint32_t corner : quad_indices) {
        indices.push_back(static_cast<std::uint32_t>(record) * 4 + corner + flags);
    }
}

}  // namespace

Overdraw::Footprint Overdraw::footprint(const Record& record) const {
    if (kind_of(record) == Kind::glyph || kind_of(record) == Kind::patch) return {};
    const float stretch = glm::determinant(recording_.detail<glm::mat2>(record.setting));
    const float whole = std::abs(record.size.x * record.size.y * stretch) * viewport_.scale * viewport_.scale;
    if (kind_of(record) == Kind::box) return {whole};

    const auto [shown, trimmed, core] = recording_.detail<std::array<Edges, 3>>(record.what & Record::index_mask);
    const float area = whole * area_of(trimmed);
    const float core_area = whole * area_of(core);
    if (record.color.a != 255) return {area};
    if (core == shown) return {area, core_area, true};
    return {area, core_area > cost_of_a_quad ? core_area : 0};
}

Edges Overdraw::rough_bounds(const Record& record) const {
    const auto placement = recording_.detail<Placement>(record.setting);
    const glm::vec2 start =
        record.position - ((record.what & Record::about_center) != 0 ? record.size / 2.0F : glm::vec2(0));
    const glm::vec2 half = record.size / 2.0F;
    const glm::vec2 reach = glm::abs(placement.linear[0] * half.x) + glm::abs(placement.linear[1] * half.y);
    const glm::vec2 center = placement.apply(start + half);
    return {center - reach, center + reach};
}

bool Overdraw::worth_removing() const {
    // An odd step keeps the sample from falling in with content that alternates.
    const auto step = static_cast<std::ptrdiff_t>(records_.size() / samples | 1U);
    std::array<Footprint, 2 * samples> seen;
    std::size_t count = 0;
    Edges used{far_away, far_away, -far_away, -far_away};
    for (std::ptrdiff_t i = std::ssize(records_) - 1; i >= 0; i -= step) {
        const Footprint whole = footprint(records_[i]);
        if (!(whole.area > 0)) continue;
        const Edges bounds = rough_bounds(records_[i]);
        const Edges visible = overlap(bounds, viewport_.seen);
        if (!(area_of(visible) > 0)) continue;
        const float weight = static_cast<float>(step) * area_of(visible) / area_of(bounds);
        seen[count++] = {whole.area * weight, whole.core_area * weight};
        used = {glm::min(start_of(used), start_of(visible)), glm::max(end_of(used), end_of(visible))};
    }

    // Cores may lie side by side, as tiles do, so none is taken to hide anything until they cover half the area in use.
    const float used_pixels = area_of(used) * viewport_.scale * viewport_.scale;
    float gain =
        -cost_of_clearing_depth * viewport_.target_pixels - cost_of_reordering * static_cast<float>(records_.size());
    float cover = 0;
    for (const Footprint& each : std::span(seen).first(count)) {
        gain += each.area * (std::clamp(cover * 1.5F - 0.75F, 0.0F, 1.0F) - cost_of_testing_depth);
        cover += each.core_area / used_pixels;
    }
    return gain > 0;
}

void Overdraw::append_indices(std::vector<std::uint32_t>& indices) const {
    for (std::size_t i = records_.size(); i-- > 0;) {
        if (footprint(records_[i]).core_area > 0) append_quad(indices, i, core_vertex);
    }
    for (std::size_t i = 0; i < records_.size(); ++i) {
        if (!footprint(records_[i]).all_core) append_quad(indices, i, 0);
    }
}

}  // namespace sheaf::canvas
