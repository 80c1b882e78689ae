#pragma once

#include <array>

#include <sheaf/core/bounds.hpp>
#include <sheaf/core/color.hpp>

namespace sheaf {

/// Six flat-shaded faces between any eight corners.
struct Box {
    /// Corner `i` is at the high end of x if `i & 1`, of y if `i & 2`, and of z if `i & 4`.
    std::array<glm::vec3, 8> corners{};
    Color color = colors::white;

    /// The box that fills `bounds`.
    static Box filling(const Bounds& bounds, Color color = colors::white) {
        Box box{.color = color};
        for (unsigned i = 0; i < 8; ++i) {
            box.corners[i] = glm::mix(bounds.min, bounds.max, glm::bvec3(i & 1U, i & 2U, i & 4U));
        }
        return box;
    }
};

}  // namespace sheaf
