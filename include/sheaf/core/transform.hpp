#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace sheaf {

/// Places something in 3D: it is scaled, then turned, then moved. Right-handed, y up, in metres.
struct Transform {
    glm::dvec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    /// The scale and the turn, without the move.
    glm::mat3 basis() const {
        const glm::mat3 turn = glm::mat3_cast(rotation);
        return {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z};
    }

    glm::dmat4 matrix() const {
        glm::dmat4 result{glm::dmat3(basis())};
        result[3] = {position, 1};
        return result;
    }
};

/// A turn of `radians` about `axis`, anticlockwise as seen from the axis's tip.
inline glm::quat turn(float radians, glm::vec3 axis = {0, 1, 0}) {
    return glm::angleAxis(radians, glm::normalize(axis));
}

}  // namespace sheaf
