#pragma once

#include <glm/mat4x4.hpp>

namespace sheaf {

/// What a program's own OpenGL needs to draw among a scene's objects. See `Scene::raw_gl`.
struct RawPass {
    /// From a position in the world, less `origin`, to clip space.
    glm::mat4 view_projection{1};
    glm::dvec3 origin{0};
    /// Whether to write linear light, which post effects take further, or else sRGB.
    bool linear = false;
};

}  // namespace sheaf
