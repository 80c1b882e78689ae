#pragma once

#include <optional>

#include <sheaf/core/camera.hpp>

namespace sheaf::subjects {

/// What the command line changes of a subject's own camera.
struct ChosenViewpoint {
    std::optional<glm::dvec3> eye{};
    std::optional<glm::dvec3> look_at{};
    std::optional<double> field_of_view_degrees{};

    /// A camera that is moved and not aimed looks at the middle of `focus`, or else keeps its direction.
    Camera applied_to(Camera camera, const std::optional<Bounds>& focus) const;
};

}  // namespace sheaf::subjects
