#pragma once

#include <cstddef>

#include <sheaf/assets/image.hpp>

namespace sheaf {

/// Whether a channel differs by more than 4/255. Colours count as premultiplied, so all clear pixels are alike.
bool pixels_differ(Color a, Color b);

/// How two pictures differ.
struct Difference {
    std::size_t pixels = 0;
    /// Whether under 0.1% of the pixels differ, and those fill no 2x2 block. Stray pixels along an edge pass, and a
    /// missing 3x3 object does not.
    bool same = true;
};

/// Throws `Error` if the sizes differ.
Difference compare(const Image& a, const Image& b);

/// `a` in faint grey, with the pixels in which `b` differs in red. Throws `Error` if the sizes differ.
Image difference_image(const Image& a, const Image& b);

}  // namespace sheaf
