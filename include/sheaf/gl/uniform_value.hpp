#pragma once

#include <variant>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <sheaf/core/color.hpp>
#include <sheaf/gl/texture.hpp>

namespace sheaf {

/// A value for a uniform of the user's own shader. A `Texture` is a `sampler2D` of premultiplied sRGB. A `Color` is a
/// `vec4`: premultiplied sRGB for a canvas, and linear for a scene.
using UniformValue = std::variant<float, int, glm::vec2, glm::vec3, glm::vec4, glm::mat4, Color, Texture>;

}  // namespace sheaf
