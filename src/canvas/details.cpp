#include "canvas/details.hpp"

namespace sheaf::canvas {

glm::vec2 Pen::turned(glm::vec2 vector, float turn) {
    return std::cos(turn) * vector + std::sin(turn) * glm::vec2(-vector.y, vector.x);
}

Edges transformed(const Transform2D& transform, const Edges& edges) {
    const auto extremes = [&](int axis) {
        const glm::dvec2 a = transform[axis] * double{edges[axis]};
        const glm::dvec2 b = transform[axis] * double{edges[axis + 2]};
        return glm::dvec4(glm::min(a, b), glm::max(a, b));
    };
    return extremes(0) + extremes(1) + glm::dvec4(transform[2], transform[2]);
}

Placement::Placement(const Transform2D& transform) : linear(glm::dmat2(transform)) {
    constexpr double near_enough = 4096;
    const glm::dmat2 exact(transform);
    if (glm::dot(transform[2], transform[2]) > near_enough * near_enough && glm::determinant(exact) != 0) {
        pivot = glm::round(glm::inverse(exact) * -transform[2]);
    }
    offset = exact * glm::dvec2(pivot) + transform[2];
}

bool Placement::upright() const {
    const float error = std::abs(linear[0].y) + std::abs(linear[1].x) + std::abs(linear[0].x - linear[1].y);
    return error < linear[0].x * 1e-5F;
}

}  // namespace sheaf::canvas
