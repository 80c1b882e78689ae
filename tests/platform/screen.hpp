#pragma once

#include <sheaf/assets/image.hpp>
#include <sheaf/core/rect.hpp>

namespace sheaf::testing {

/// Tells the programs that connect to the display from now on that it has two pixels to a logical one.
void make_screen_hidpi();

/// What the X server shows.
Image screen_image(const PixelRect& area);

inline Color screen_pixel(glm::ivec2 pixel) {
    return screen_image({pixel, {1, 1}}).at(0, 0);
}

}  // namespace sheaf::testing
