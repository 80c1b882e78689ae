#pragma once

#include <optional>

#include <glm/mat3x2.hpp>

#include <sheaf/gl/target.hpp>

namespace sheaf {

/// Takes a point to `transform * dvec3(point, 1)`. Doubles keep a large world steady.
using Transform2D = glm::dmat3x2;

/// A view of a flat world, for `Canvas::look`. The screen is measured in a target's logical pixels.
struct Camera2D {
    /// The point of the world in the middle of the target.
    glm::dvec2 center{0};
    float zoom = 1;
    /// Clockwise; the world appears to turn the other way.
    float turn = 0;
    /// At a zoom of 1, this much of the world just fits the target, whatever its size.
    std::optional<glm::vec2> fit{};
    /// Rounds the scale down to a whole number of pixels, or to one over a whole number, and moves by whole pixels.
    bool pixel_perfect = false;

    /// From the world to the screen.
    Transform2D transform(const Target& target) const;

    glm::vec2 to_screen(glm::dvec2 world_point, const Target& target) const;
    glm::dvec2 to_world(glm::vec2 screen_point, const Target& target) const;
};

}  // namespace sheaf
