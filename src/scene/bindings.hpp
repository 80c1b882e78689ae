#pragma once

#include <cstdint>

namespace sheaf::scene {

using uint = std::uint32_t;  // NOLINT(readability-identifier-naming): GLSL's name

#include "scene/bindings.glsl"

}  // namespace sheaf::scene
