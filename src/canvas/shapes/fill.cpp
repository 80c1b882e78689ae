#include "canvas/shapes/fill.hpp"

#include <algorithm>

namespace sheaf::canvas {
namespace {

/// Mixes premultiplied, so that fading to clear does not darken.
Color mix_colors(Color from, Color to, float share) {
    const auto as_vector = [](Color color) {
        return glm::vec4(color.r, color.g, color.b, 1) * static_cast<float>(color.a);
    };
    const glm::vec4 mixed = glm::mix(as_vector(from), as_vector(to), share);
    if (!(mixed.a >= 0.5F)) return colors::transparent;
    const glm::vec<4, std::uint8_t> bytes = glm::round(glm::vec4(glm::vec3(mixed) / mixed.a, mixed.a));
    return {bytes.r, bytes.g, bytes.b, bytes.a};
}

}  // namespace

glm::vec2 gradient_slope(const Gradient& gradient, glm::vec2 size) {
    return gradient.direction / std::max(glm::dot(glm::abs(gradient.direction), size), 1e-20F);
}

void PolygonFiller::fill(Recorder& recorder, std::span<const glm::vec2> points, const ShapeStyle& style) {
    double twice_area = 0;
    for (std::size_t i = 2; i < points.size(); ++i)
        twice_area += cross(points[i - 1] - points[0], points[i] - points[0]);
    if (!(std::abs(twice_area) > 0)) return;
    winding_ = twice_area > 0 ? 1 : -1;

    const Patches patches(recorder);
    add_soft_edge(patches, points, style);
    cut_ears(patches);
}

/// Fills `ring_` with corners half a pixel inside the edge, and joins them to clear ones half a pixel outside it.
void PolygonFiller::add_soft_edge(const Patches& patches, std::span<const glm::vec2> points, const ShapeStyle& style) {
    Edges bounds{points[0], points[0]};
    for (const glm::vec2 point : points) bounds = {glm::min(start_of(bounds), point), glm::max(end_of(bounds), point)};
    const glm::vec2 middle = (start_of(bounds) + end_of(bounds)) / 2.0F;
    const glm::vec2 slope = gradient_slope(style.gradient.value_or(Gradient{}), end_of(bounds) - start_of(bounds));

    const auto count = static_cast<std::uint32_t>(points.size());
    ring_.clear();
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t before = (i == 0 ? count : i) - 1;
        const std::uint32_t after = i + 1 == count ? 0 : i + 1;
        const glm::vec2 in = glm::normalize(points[i] - points[before]);
        const glm::vec2 out = glm::normalize(points[after] - points[i]);
        const glm::vec2 inward = normal_of(in + out) * (winding_ / 2 / std::max(1 + glm::dot(in, out), 0.125F));
        const float share = std::clamp(glm::dot(points[i] - middle, slope) + 0.5F, 0.0F, 1.0F);
        const Color color = style.gradient ? mix_colors(style.fill, style.gradient->to, share) : style.fill;
        const glm::vec2 uv = (points[i] - start_of(bounds)) / (end_of(bounds) - start_of(bounds));
        ring_.push_back({points[i], before, after, patches.add({points[i], inward, uv, color})});
        patches.add({points[i], -inward, uv, colors::transparent});
    }
    for (const Vertex& vertex : ring_) {
        const std::uint32_t next = ring_[vertex.after].corner;
        patches.join(vertex.corner, Patches::after(vertex.corner, 1), next, Patches::after(next, 1));
    }
}

void PolygonFiller::cut_ears(const Patches& patches) {
    reflex_.clear();
    for (std::uint32_t i = 0; i < ring_.size(); ++i) {
        if (is_reflex(i)) reflex_.push_back(i);
    }
    std::uint32_t index = 0;
    std::size_t tried = 0;
    for (std::size_t left = ring_.size(); left >= 3;) {
        const Vertex& tip = ring_[index];
        // A whole round with no ear means that edges cross. Cutting anyway makes sure of an end.
        if (++tried <= left && (is_reflex(index) || !is_ear(tip))) {
            index = tip.after;
            continue;
        }
        patches.join(ring_[tip.before].corner, tip.corner, ring_[tip.after].corner);
        ring_[tip.before].after = tip.after;
        ring_[tip.after].before = tip.before;
        const bool crossed = tried > left;
        std::erase_if(reflex_, [&](std::uint32_t other) {
            return crossed || ((other == tip.before || other == tip.after) && !is_reflex(other));
        });
        index = ring_[tip.after].after;  // skipping one gives stouter triangles than a fan
        tried = 0;
        --left;
    }
}

bool PolygonFiller::is_reflex(std::uint32_t index) const {
    const Vertex& vertex = ring_[index];
    const glm::vec2 in = vertex.position - ring_[vertex.before].position;
    return cross(in, ring_[vertex.after].position - vertex.position) * winding_ < 0;
}

bool PolygonFiller::is_ear(const Vertex& tip) const {
    const glm::vec2 a = ring_[tip.before].position;
    const glm::vec2 b = tip.position;
    const glm::vec2 c = ring_[tip.after].position;
    return std::ranges::none_of(reflex_, [&](std::uint32_t index) {
        const glm::vec2 point = ring_[index].position;
        const auto within = [&](glm::vec2 from, glm::vec2 to) {
            return cross(to - from, point - from) * winding_ >= 0;
        };
        return within(c, a) && within(a, b) && within(b, c) && point != a && point != b && point != c;
    });
}

}  // namespace sheaf::canvas
