#include "canvas/shapes/stroke.hpp"

#include <numbers>

#include "canvas/shapes/patches.hpp"

namespace sheaf::canvas {
namespace {

/// The two corners at one end of a straight piece, on its sides -1 and 1.
struct PieceEnd {
    std::uint32_t left;
    std::uint32_t right;
};

struct Joint {
    PieceEnd arriving;
    PieceEnd leaving;
};

class Stroker {
public:
    Stroker(Recorder& recorder, const LineStyle& style)
        : recorder_(recorder), patches_(recorder, style.width / 2), style_(style), half_(style.width / 2) {}

    void piece(PieceEnd from, PieceEnd to) const { patches_.join(from.left, from.right, to.left, to.right); }

    /// `outward` is -1 at the start of the line and 1 at its end.
    PieceEnd cap(glm::vec2 point, glm::vec2 direction, float outward) const {
        const glm::vec2 normal = normal_of(direction);
        if (style_.cap == Cap::round) {
            const PieceEnd end = across(point, normal);
            const std::uint32_t center = edge(point, {0, 0}, 0);
            patches_.join(end.left, center, end.right);  // closes the cracks that rounding leaves beside the centre
            fan(point, center, {end.right, edge(point, -normal, 1)}, normal, -outward * std::numbers::pi_v<float>, 1);
            return end;
        }
        if (style_.cap == Cap::square) point += direction * (outward * half_);
        const auto fading = [&](float shift, Color color) {
            const glm::vec2 along = direction * (outward * shift);
            return PieceEnd{patches_.add({point - normal * half_, along - normal, {}, color, -1}),
                            patches_.add({point + normal * half_, along + normal, {}, color, 1})};
        };
        const PieceEnd end = fading(-0.5F, style_.color);
        piece(end, fading(0.5F, colors::transparent));
        return end;
    }

    Joint joint(glm::vec2 before, glm::vec2 point, glm::vec2 after) const {
        const glm::vec2 in = glm::normalize(point - before);
        const glm::vec2 out = glm::normalize(after - point);
        const float straightness = 1 + glm::dot(in, out);
        const glm::vec2 miter = normal_of(in + out) / std::max(straightness, 1e-6F);
        const float room = std::min(glm::distance(before, point), glm::distance(point, after)) / 2;
        const bool inner_fits = straightness > 0.01F && std::abs(cross(in, out)) * half_ <= room * straightness;
        const bool pointed = straightness >= (style_.join == Join::miter ? 0.125F : 1.99F);
        if (inner_fits && pointed) {
            const PieceEnd shared = across(point, miter);
            return {shared, shared};
        }

        const float side = cross(in, out) > 0 ? -1 : 1;  // the outer one
        const std::uint32_t center = edge(point, {0, 0}, 0);
        const std::array outer{edge(point, side * normal_of(in), side), edge(point, side * normal_of(out), side)};
        const std::array inner{edge(point, -side * (inner_fits ? miter : normal_of(in)), -side),
                               edge(point, -side * (inner_fits ? miter : normal_of(out)), -side)};
        patches_.join(outer[0], inner[0], center);
        patches_.join(center, inner[1], outer[1]);
        if (pointed) {
            patches_.join(outer[0], center, edge(point, side * miter, side), outer[1]);
        } else if (style_.join == Join::round) {
            const float angle = -side * std::acos(std::clamp(straightness - 1, -1.0F, 1.0F));
            fan(point, center, outer, side * normal_of(in), angle, side);
        } else {
            patches_.join(outer[0], center, outer[1]);
        }
        if (side > 0) return {{inner[0], outer[0]}, {inner[1], outer[1]}};
        return {{outer[0], inner[0]}, {outer[1], inner[1]}};
    }

private:
    /// A corner `offset` half widths from `point`, and a pixel further.
    std::uint32_t edge(glm::vec2 point, glm::vec2 offset, float side) const {
        return patches_.add({point + offset * half_, offset, {}, style_.color, side});
    }

    PieceEnd across(glm::vec2 point, glm::vec2 offset) const {
        return {edge(point, -offset, -1), edge(point, offset, 1)};
    }

    /// Fills `angle` of a disc between two corners on its rim, the first of which lies towards `start`.
    void fan(glm::vec2 point, std::uint32_t center, std::array<std::uint32_t, 2> ends, glm::vec2 start, float angle,
             float side) const {
        const int pieces = pieces_for_arc(recorder_, half_ + 1, angle);
        std::uint32_t last = ends[0];
        for (int i = 1; i <= pieces; ++i) {
            const float turn = angle * static_cast<float>(i) / static_cast<float>(pieces);
            const std::uint32_t next = i == pieces ? ends[1] : edge(point, Pen::turned(start, turn), side);
            patches_.join(center, std::exchange(last, next), next);
        }
    }

    const Recorder& recorder_;
    Patches patches_;
    const LineStyle& style_;
    float half_;
};

}  // namespace

void stroke(Recorder& recorder, std::span<const glm::vec2> points, const LineStyle& style) {
    const Stroker stroker(recorder, style);
    const std::size_t last = points.size() - 1;
    Joint ends{};
    if (style.closed) {
        ends = stroker.joint(points[last], points[0], points[1]);
    } else {
        ends.leaving = stroker.cap(points[0], glm::normalize(points[1] - points[0]), -1);
        ends.arriving = stroker.cap(points[last], glm::normalize(points[last] - points[last - 1]), 1);
    }
    PieceEnd from = ends.leaving;
    for (std::size_t i = 1; i < (style.closed ? last + 1 : last); ++i) {
        const Joint joint = stroker.joint(points[i - 1], points[i], points[i == last ? 0 : i + 1]);
        stroker.piece(from, joint.arriving);
        from = joint.leaving;
    }
    stroker.piece(from, ends.arriving);
}

}  // namespace sheaf::canvas
