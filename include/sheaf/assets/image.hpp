#pragma once

#include <vector>

#include <glm/vec2.hpp>

#include <sheaf/core/color.hpp>

namespace sheaf {

/// Pixels in memory: sRGB with straight alpha, row by row from the top.
struct Image {
    glm::ivec2 size{0};
    std::vector<Color> pixels{};

    static Image filled(glm::ivec2 size, Color color);

    Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
    Color at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }

    friend bool operator==(const Image&, const Image&) = default;
};

}  // namespace sheaf
