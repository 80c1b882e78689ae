#include <algorithm>

#include <sheaf/core/bounds.hpp>

namespace sheaf {

Bounds Bounds::transformed(const glm::dmat4& transform) const {
    if (empty()) return {};
    const glm::dvec3 middle = transform * glm::dvec4(center(), 1);
    glm::dvec3 reach{0};
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3(transform[axis])) * (size()[axis] / 2);
    return {middle - reach, middle + reach};
}

std::optional<double> Bounds::hit(const Ray& ray) const {
    if (empty()) return std::nullopt;
    double enter = 0;
    double leave = std::numeric_limits<double>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        const double to_min = min[axis] - ray.origin[axis];
        const double to_max = max[axis] - ray.origin[axis];
        const double speed = ray.direction[axis];
        if (speed == 0) {
            if (to_min > 0 || to_max < 0) return std::nullopt;
            continue;
        }
        enter = std::max(enter, std::min(to_min / speed, to_max / speed));
        leave = std::min(leave, std::max(to_min / speed, to_max / speed));
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

}  // namespace sheaf
