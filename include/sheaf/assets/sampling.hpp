#pragma once

namespace sheaf {

enum class Filter {
    nearest,  ///< hard-edged pixels
    linear,   ///< smooth
    mipmap,   ///< smooth, and free of shimmer when drawn small
};

/// What lies beyond an image's edge.
enum class Wrap { clamp, repeat, mirror };

/// How an image is read between and beyond its pixels.
struct Sampling {
    Filter filter = Filter::linear;
    Wrap wrap_x = Wrap::clamp;
    Wrap wrap_y = Wrap::clamp;

    friend bool operator==(const Sampling&, const Sampling&) = default;
};

}  // namespace sheaf
