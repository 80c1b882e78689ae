#pragma once

#include <algorithm>

#include <sheaf/canvas/canvas.hpp>
#include <sheaf/verify/difference.hpp>

#include "support/gpu.hpp"

namespace sheaf::testing {

/// A canvas on a black target of 64x64 pixels.
class Easel : public ::testing::Test {
protected:
    /// Renders what has been drawn as a frame of its own, and returns the picture.
    Image shown() { return shown_on(headless.target()); }

    Image shown_on(const Target& target, Color background = colors::black) {
        canvas.render(device.begin_frame(target, background).target());
        device.finish();
        counters = device.profiler().latest().counters;
        return target.read();
    }

    Texture load_filled(glm::ivec2 size, Color color, const Sampling& sampling = {}) const {
        return device.load(Image::filled(size, color), sampling);
    }

    Headless headless = checked_headless();
    Device device = headless.device();
    Canvas canvas{device};
    /// Of the frame that was last shown.
    Counters counters;
};

/// An image whose pixels are `color_at(x, y)`.
template <typename ColorAt>
Image painted(glm::ivec2 size, ColorAt color_at) {
    Image image = Image::filled(size, {});
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image.at(x, y) = color_at(x, y);
    }
    return image;
}

/// Red and green above blue and white.
inline Image four_squares(int side) {
    constexpr std::array squares{colors::red, colors::green, colors::blue, colors::white};
    return painted(glm::ivec2(2 * side), [&](int x, int y) { return squares[y / side * 2 + x / side]; });
}

/// How many pixels' worth of red light there is.
inline double red_area(const Image& image) {
    double sum = 0;
    for (const Color pixel : image.pixels) sum += pixel.r / 255.0;
    return sum;
}

/// The least rectangle around the pixels that are not black.
inline PixelRect lit_bounds(const Image& image) {
    glm::ivec2 start = image.size;
    glm::ivec2 end{0};
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            if (image.at(x, y) == colors::black) continue;
            start = glm::min(start, {x, y});
            end = glm::max(end, {x + 1, y + 1});
        }
    }
    return {start, glm::max(end - start, 0)};
}

}  // namespace sheaf::testing
