#pragma once

#include <limits>
#include <optional>

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace sheaf {

/// A half-line in the world. The direction has length 1.
struct Ray {
    glm::dvec3 origin{0};
    glm::dvec3 direction{0, 0, -1};

    glm::dvec3 at(double distance) const { return origin + direction * distance; }
};

/// An axis-aligned box. It starts empty and grows to hold what is added.
struct Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
    glm::dvec3 center() const { return (min + max) / 2.0; }
    glm::dvec3 size() const { return max - min; }

    void add(glm::dvec3 point) { add(Bounds{point, point}); }

    void add(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    /// The smallest box that holds this one after an affine transform.
    Bounds transformed(const glm::dmat4& transform) const;

    /// How far along `ray` it enters the box: 0 from inside, nothing on a miss.
    std::optional<double> hit(const Ray& ray) const;
};

}  // namespace sheaf
