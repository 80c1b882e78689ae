#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>

#include <sheaf/core/camera.hpp>

namespace sheaf {
namespace {

/// Half the width and height of the view: in metres if orthographic, else in metres per metre of distance.
glm::vec2 half_view(const Camera& camera, float aspect) {
    const float half_height =
        camera.orthographic_height ? *camera.orthographic_height / 2 : std::tan(camera.field_of_view / 2);
    return {half_height * aspect, half_height};
}

}  // namespace

Camera Camera::look_at(glm::dvec3 eye, glm::dvec3 target, glm::vec3 up) {
    if (eye == target) return {.position = eye};
    const glm::vec3 direction = glm::normalize(target - eye);
    const auto is_along = [&](glm::vec3 axis) { return glm::length(glm::cross(direction, axis)) < 1e-4F; };
    if (is_along(up)) up = is_along({0, 0, 1}) ? glm::vec3{0, 1, 0} : glm::vec3{0, 0, -1};
    const glm::vec3 right = glm::normalize(glm::cross(direction, up));
    return {.position = eye, .rotation = glm::quat_cast(glm::mat3(right, glm::cross(right, direction), -direction))};
}

Camera Camera::framing(const Bounds& bounds, float aspect, glm::vec3 direction) {
    Camera camera = look_at({0, 0, 0}, direction);
    camera.field_of_view = glm::radians(40.0F);
    if (bounds.empty()) return camera;

    constexpr float margin = 1.08F;
    const glm::vec3 reach = bounds.min == bounds.max ? glm::dvec3(1) : bounds.size() / 2.0;
    const glm::vec2 slope = half_view(camera, aspect) / margin;
    float distance = glm::length(reach) * margin;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 side = glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0F - 1.0F;
        const glm::vec3 seen = glm::conjugate(camera.rotation) * (reach * side);
        distance = std::max({distance, seen.z + std::abs(seen.x) / slope.x, seen.z + std::abs(seen.y) / slope.y});
    }
    camera.position = bounds.center() - glm::dvec3(camera.forward() * distance);
    camera.near_plane = distance / 1000;
    camera.far_plane = distance * 1000;
    return camera;
}

glm::mat4 Camera::projection(float aspect) const {
    // The planes are swapped to reverse depth, which spreads a float's precision evenly over distance.
    if (!orthographic_height) return glm::perspectiveRH_ZO(field_of_view, aspect, far_plane, near_plane);
    const glm::vec2 half = half_view(*this, aspect);
    return glm::orthoRH_ZO(-half.x, half.x, -half.y, half.y, far_plane, near_plane);
}

glm::mat4 Camera::view_projection(float aspect) const {
    return projection(aspect) * glm::mat4_cast(glm::conjugate(rotation));
}

std::optional<glm::vec2> Camera::to_screen(glm::dvec3 world, glm::vec2 screen_size) const {
    const glm::vec3 offset = world - position;
    if (glm::dot(offset, forward()) <= 0) return std::nullopt;
    const glm::vec4 clip = view_projection(screen_size.x / screen_size.y) * glm::vec4(offset, 1);
    return (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * screen_size;
}

Ray Camera::ray(glm::vec2 screen, glm::vec2 screen_size) const {
    const glm::vec2 across = (screen / screen_size * 2.0F - 1.0F) * half_view(*this, screen_size.x / screen_size.y);
    const glm::dvec3 sideways = right() * across.x - up() * across.y;
    if (orthographic_height) return {position + sideways, forward()};
    return {position, glm::normalize(glm::dvec3(forward()) + sideways)};
}

}  // namespace sheaf
