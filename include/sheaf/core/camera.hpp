#pragma once

#include <numbers>
#include <optional>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <sheaf/core/bounds.hpp>

namespace sheaf {

/// A 3D camera. It looks along its own -z, with its own +y up. Screen positions are in pixels from the top left.
struct Camera {
    glm::dvec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    /// The vertical field of view, in radians.
    float field_of_view = std::numbers::pi_v<float> / 3;
    /// When set, the view is orthographic and this many metres high.
    std::optional<float> orthographic_height{};
    float near_plane = 0.1F;
    float far_plane = 10'000;

    /// A camera at `eye` that looks at `target`; straight up and straight down work too.
    static Camera look_at(glm::dvec3 eye, glm::dvec3 target, glm::vec3 up = {0, 1, 0});

    /// A camera that looks along `direction` and just holds `bounds` in a picture of width / height `aspect`.
    static Camera framing(const Bounds& bounds, float aspect, glm::vec3 direction = {-0.5F, -0.45F, -1});

    glm::vec3 forward() const { return rotation * glm::vec3{0, 0, -1}; }
    glm::vec3 right() const { return rotation * glm::vec3{1, 0, 0}; }
    glm::vec3 up() const { return rotation * glm::vec3{0, 1, 0}; }

    /// From the camera's own axes to clip space, with depth 1 at the near plane and 0 at the far one.
    glm::mat4 projection(float aspect) const;

    /// From an offset in the world's axes, measured from `position`, to clip space.
    glm::mat4 view_projection(float aspect) const;

    /// Where `world` falls on a screen of `screen_size`; nothing if it is behind the camera.
    std::optional<glm::vec2> to_screen(glm::dvec3 world, glm::vec2 screen_size) const;

    /// The ray through a screen position, such as the mouse's.
    Ray ray(glm::vec2 screen, glm::vec2 screen_size) const;
};

}  // namespace sheaf
