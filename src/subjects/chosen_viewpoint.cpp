#include "subjects/chosen_viewpoint.hpp"

#include <algorithm>

namespace sheaf::subjects {

Camera ChosenViewpoint::applied_to(Camera camera, const std::optional<Bounds>& focus) const {
    if (field_of_view_degrees) camera.field_of_view = glm::radians(static_cast<float>(*field_of_view_degrees));
    if (eye && focus) {
        // The planes were fitted around the subject as seen from elsewhere.
        camera.near_plane = std::min(camera.near_plane, static_cast<float>(glm::length(focus->size()) / 1000));
        camera.far_plane += static_cast<float>(glm::distance(*eye, camera.position));
    }
    camera.position = eye.value_or(camera.position);
    const std::optional<glm::dvec3> aim = look_at || !eye || !focus ? look_at : focus->center();
    if (aim && *aim != camera.position) camera.rotation = Camera::look_at(camera.position, *aim).rotation;
    return camera;
}

}  // namespace sheaf::subjects
