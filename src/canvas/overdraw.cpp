#include "canvas/overdraw.hpp"

#include <algorithm>
#include <ranges>

namespace sheaf::canvas {
namespace {

// Costs, in units of shading and blending one pixel.
constexpr float cost_of_clearing_depth = 0.1F;
constexpr float cost_of_testing_depth = 0.2F;
constexpr float cost_of_reordering = 40;
constexpr float cost_of_a_quad = 300;

constexpr std::size_t samples = 128;

/// More than a rasterizer moves an edge by, in pixels.
constexpr float snapping = 1.0F / 64;

void append_quad(std::vector<std::uint32_t>& indices, std::uint32_t record, std::uint32_t flags) {
    for (const std::uint32_t corner : quad_indices) indices.push_back(record * 4 + corner + flags);
}

/// Where a piece of a record's unit square lies if the record does not turn, as the vertex shader works it out.
Edges upright_bounds(const Record& record, const Placement& placement, Edges piece) {
    if ((record.what & Record::flip_diagonal) != 0) piece = {piece.y, piece.x, piece.w, piece.z};
    const glm::bvec2 flipped((record.what & Record::flip_x) != 0, (record.what & Record::flip_y) != 0);
    const glm::vec2 middle = (start_of(piece) + end_of(piece)) / 2.0F;
    const glm::vec2 from_origin =
        glm::mix(middle, 1.0F - middle, flipped) - ((record.what & Record::about_center) != 0 ? 0.5F : 0);
    const glm::vec2 center =
        placement.linear * (record.position - placement.pivot + from_origin * record.size) + placement.offset;
    const glm::vec2 half = (end_of(piece) - start_of(piece)) * record.size / 2.0F;
    const glm::vec2 reach = glm::abs(placement.linear[0] * half.x) + glm::abs(placement.linear[1] * half.y);
    return {center - reach, center + reach};
}

}  // namespace

void OverdrawRemover::begin(const Recording& recording, const Viewport& viewport) {
    recording_ = &recording;
    viewport_ = viewport;
    // Whether a draw is reordered can change from one frame to the next, which must not allocate.
    rest_from_front_.reserve(recording.records.size());
    if (viewport.drop_hidden) cover_.reserve(viewport.target_size);
}

OverdrawRemover::Footprint OverdrawRemover::footprint(const Record& record) const {
    if (kind_of(record) == Kind::glyph || kind_of(record) == Kind::patch) return {};
    const float stretch = glm::determinant(recording_->detail<glm::mat2>(record.setting));
    const float whole = std::abs(record.size.x * record.size.y * stretch) * viewport_.scale * viewport_.scale;
    if (kind_of(record) == Kind::box) return {whole};

    const auto [shown, trimmed, core] = recording_->detail<std::array<Edges, 3>>(record.what & Record::index_mask);
    const float area = whole * area_of(trimmed);
    const float core_area = whole * area_of(core);
    if (record.color.a != 255) return {area};
    if (core == shown) return {area, core_area, true};
    return {area, core_area > cost_of_a_quad ? core_area : 0};
}

bool OverdrawRemover::pays(std::span<const Record> records) const {
    // An odd step keeps the sample from falling in with content that alternates.
    const auto step = static_cast<std::ptrdiff_t>(records.size() / samples | 1U);
    std::array<Footprint, 2 * samples> seen;
    std::size_t count = 0;
    Edges used{far_away, far_away, -far_away, -far_away};
    for (std::ptrdiff_t i = std::ssize(records) - 1; i >= 0; i -= step) {
        const Footprint whole = footprint(records[i]);
        if (!(whole.area > 2 * cost_of_reordering)) continue;
        const Edges bounds =
            upright_bounds(records[i], recording_->detail<Placement>(records[i].setting), {0, 0, 1, 1});
        const Edges visible = overlap(bounds, viewport_.seen);
        if (!(area_of(visible) > 0)) continue;
        const float weight = static_cast<float>(step) * area_of(visible) / area_of(bounds);
        seen[count++] = {whole.area * weight, whole.core_area * weight};
        used = {glm::min(start_of(used), start_of(visible)), glm::max(end_of(used), end_of(visible))};
    }

    // Cores may lie side by side, as tiles do, so none is taken to hide anything until they cover half the area in use.
    const float used_pixels = area_of(used) * viewport_.scale * viewport_.scale;
    float gain = -cost_of_clearing_depth * area_of({0, 0, viewport_.target_size}) -
                 cost_of_reordering * static_cast<float>(records.size());
    float cover = 0;
    for (const Footprint& each : std::span(seen).first(count)) {
        gain += each.area * (std::clamp(cover * 1.5F - 0.75F, 0.0F, 1.0F) - cost_of_testing_depth);
        cover += each.core_area / used_pixels;
    }
    return gain > 0;
}

std::uint32_t OverdrawRemover::append_indices(std::span<const Record> records, std::vector<std::uint32_t>& indices) {
    if (viewport_.drop_hidden) cover_.reset(viewport_.target_size);
    rest_from_front_.clear();
    std::uint32_t shown = 0;
    for (auto i = static_cast<std::uint32_t>(records.size()); i-- > 0;) {
        const Footprint covered = footprint(records[i]);
        Pieces pieces{covered.core_area > 0, !covered.all_core};
        if (viewport_.drop_hidden) pieces = not_hidden(records[i], pieces);
        if (pieces.core) append_quad(indices, i, core_vertex);
        if (pieces.rest) rest_from_front_.push_back(i);
        if (pieces.core || pieces.rest) ++shown;
    }
    for (const std::uint32_t i : rest_from_front_ | std::views::reverse) append_quad(indices, i, 0);
    return shown;
}

/// Tests an upright sprite against the cores in front of it, and adds its own to them.
OverdrawRemover::Pieces OverdrawRemover::not_hidden(const Record& record, Pieces pieces) {
    if (kind_of(record) != Kind::sprite || record.turn != 0) return pieces;
    const auto placement = recording_->detail<Placement>(record.setting);
    if (placement.linear[0].y != 0 || placement.linear[1].x != 0) return pieces;

    const auto [shown, trimmed, core] = recording_->detail<std::array<Edges, 3>>(record.what & Record::index_mask);
    const Edges clip = recording_->detail<Setting>(record.setting).clip;
    const auto pixels_of = [&](const Edges& piece, float margin) {
        const Edges edges = overlap(upright_bounds(record, placement, piece), clip) * viewport_.scale;
        return pixels_within(edges + Edges(-margin, -margin, margin, margin), viewport_.target_size);
    };
    if (pieces.rest && cover_.covers(pixels_of(trimmed, snapping))) return {false, false};
    if (pieces.core && cover_.covers(pixels_of(core, snapping))) return {false, pieces.rest};
    if (pieces.core) cover_.add(pixels_of(core, -snapping));
    return pieces;
}

}  // namespace sheaf::canvas
