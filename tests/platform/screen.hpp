#pragma once

#include <glm/vec2.hpp>

#include <sheaf/core/color.hpp>

namespace sheaf::testing {

/// Tells the programs that connect to the display from now on that it has two pixels to a logical one.
void make_screen_hidpi();

/// What the X server shows at a pixel.
Color screen_pixel(glm::ivec2 pixel);

}  // namespace sheaf::testing
