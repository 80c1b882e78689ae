#include "scene/culling/camera_motion.hpp"

namespace sheaf::scene {

bool CameraMotion::follow(const Camera& camera) {
    constexpr double largest_swerve_metres = 0.05;
    constexpr float largest_swerve_radians = 0.04F;
    const Camera last = camera_.value_or(camera);
    const Camera expected = camera_ ? ahead(1) : camera;
    const bool cut = glm::distance(camera.position, expected.position) > largest_swerve_metres + speed() / 2 ||
                     std::abs(glm::dot(camera.rotation, expected.rotation)) < std::cos(largest_swerve_radians / 2) ||
                     camera.field_of_view != last.field_of_view ||
                     camera.orthographic_height != last.orthographic_height;
    step_ = camera.position - last.position;
    turn_ = glm::normalize(camera.rotation * glm::conjugate(last.rotation));
    camera_ = camera;
    return cut;
}

Camera CameraMotion::ahead(float frames) const {
    Camera camera = camera_.value();
    camera.position += step_ * double{frames};
    camera.rotation = glm::normalize(glm::slerp(glm::quat(1, 0, 0, 0), turn_, frames) * camera.rotation);
    return camera;
}

}  // namespace sheaf::scene
