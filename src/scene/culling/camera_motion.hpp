#pragma once

#include <optional>

#include <sheaf/core/camera.hpp>

namespace sheaf::scene {

/// Follows a camera from frame to frame, to say where it will be.
class CameraMotion {
public:
    /// Returns whether the camera cut: whether it is far from where it was expected.
    bool follow(const Camera& camera);

    /// The camera after `frames` more at its present speed.
    Camera ahead(float frames) const;

    /// In metres a frame.
    float speed() const { return static_cast<float>(glm::length(step_)); }

private:
    std::optional<Camera> camera_;
    glm::dvec3 step_{0};
    glm::quat turn_{1, 0, 0, 0};
};

}  // namespace sheaf::scene
