#pragma once

#include "canvas/details.hpp"

namespace sheaf::canvas {

/// The uniform block in shaders/uniforms.glsl.
struct DrawUniforms {
    /// From the recording to pixels.
    Placement placement;
    glm::vec2 target_size;
    /// One over the size of the texture.
    glm::vec2 texel_size;
    /// Record n is at the depth `first_depth + n * depth_step`, and its core half a step nearer.
    float first_depth;
    float depth_step;
    /// Whether sprites show `Region::trimmed`, not `Region::shown`.
    std::uint32_t trim;
    std::uint32_t masked;
};

}  // namespace sheaf::canvas
