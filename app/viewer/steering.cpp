#include "viewer/steering.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf::app {
namespace {

constexpr float zoom_per_notch = 1.2F;

bool is_sliding(const Input& input) {
    return input.down(MouseButton::right) || input.down(MouseButton::middle);
}

/// Whatever the mouse did before the button went down is not part of the drag.
glm::vec2 drag_of(const Input& input) {
    const bool began =
        input.pressed(MouseButton::left) || input.pressed(MouseButton::right) || input.pressed(MouseButton::middle);
    return !began && (input.down(MouseButton::left) || is_sliding(input)) ? input.mouse_delta : glm::vec2(0);
}

/// In the camera's own axes.
glm::vec3 walk_of(const Input& input) {
    const glm::vec3 walk{input.axis(Key::a, Key::d), input.axis(Key::q, Key::e), input.axis(Key::w, Key::s)};
    return input.down(Key::left_shift) ? walk * 5.0F : walk;
}

}  // namespace

void steer(subjects::FlatSubject& subject, const Input& input) {
    subject.pan += drag_of(input);
    const float zoom = std::clamp(subject.zoom * std::pow(zoom_per_notch, input.wheel.y), 1.0F / 256, 256.0F);
    const glm::dvec2 mouse = input.mouse;
    subject.pan = mouse + (subject.pan - mouse) * static_cast<double>(zoom / subject.zoom);
    subject.zoom = zoom;
}

void fit(subjects::FlatSubject& subject, const Target& target) {
    const glm::vec2 room = glm::max(target.logical_size(), 1.0F);
    const glm::vec2 size = subject.own_size() ? glm::vec2(glm::max(*subject.own_size(), 1)) : room;
    const float most = std::min(room.x / size.x, room.y / size.y);
    subject.zoom = most > 1 ? std::floor(most) : most;  // whole steps keep pixel art even
    subject.pan = glm::floor((room - size * subject.zoom) / 2.0F);
}

void Steering::steer(subjects::SceneSubject& subject, const Input& input, const Frame& frame) {
    const glm::vec2 drag = drag_of(input) / std::max(frame.target().logical_size().y, 1.0F);
    const glm::vec3 walk = walk_of(input);
    if (drag == glm::vec2(0) && walk == glm::vec3(0) && input.wheel.y == 0) return;
    if (!subject.steered_camera) take_over(subject);

    Camera& camera = *subject.steered_camera;
    const float zoom = std::pow(zoom_per_notch, input.wheel.y);
    glm::vec3 move = walk * metres_per_second_ * frame.delta_seconds();
    if (pivot_metres_ == 0) {
        turn(camera, drag * 2.0F);
        metres_per_second_ *= zoom;
    } else {
        if (is_sliding(input)) {
            move += glm::vec3(-drag.x, drag.y, 0) * 2.0F * std::tan(camera.field_of_view / 2) * pivot_metres_;
        } else {
            turn(camera, drag * 4.0F);
        }
        move.z += pivot_metres_ / zoom - pivot_metres_;
        pivot_metres_ /= zoom;
        if (camera.orthographic_height) *camera.orthographic_height /= zoom;
    }
    camera.position += camera.rotation * move;
}

void Steering::take_over(subjects::SceneSubject& subject) {
    constexpr float flying_metres_per_second = 15;
    const Camera& camera = subject.steered_camera.emplace(subject.view().camera);
    const std::optional<Bounds> focus = subject.focus();
    pivot_metres_ = focus ? static_cast<float>(glm::distance(focus->center(), camera.position)) : 0;
    metres_per_second_ = focus ? pivot_metres_ / 2 : flying_metres_per_second;
}

void Steering::turn(Camera& camera, glm::vec2 radians) const {
    constexpr float steepest = 1.55F;
    const glm::dvec3 pivot = camera.position + glm::dvec3(camera.forward() * pivot_metres_);
    const float pitch = std::asin(std::clamp(camera.forward().y, -1.0F, 1.0F));
    const float rise = std::clamp(pitch - radians.y, -steepest, steepest) - pitch;
    camera.rotation = glm::normalize(sheaf::turn(-radians.x) * camera.rotation * sheaf::turn(rise, {1, 0, 0}));
    camera.position = pivot - glm::dvec3(camera.forward() * pivot_metres_);
}

}  // namespace sheaf::app
