#pragma once

#include <sheaf/assets/image.hpp>
#include <sheaf/core/rect.hpp>

namespace sheaf {

/// A copy of a part of `image`. Throws `Error` unless the part lies within it.
Image cropped(const Image& image, const PixelRect& part);

}  // namespace sheaf
