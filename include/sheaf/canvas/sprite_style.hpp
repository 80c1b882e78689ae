#pragma once

#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <sheaf/core/color.hpp>
#include <sheaf/core/rect.hpp>
#include <sheaf/gl/texture.hpp>

namespace sheaf {

/// The `origin` that puts the middle of a sprite, quad or text at its position.
inline constexpr glm::vec2 centered{0.5F, 0.5F};

/// How an image is mirrored within its rectangle: first along the diagonal, then in x and y, as Tiled does.
struct Flip {
    bool x = false;
    bool y = false;
    /// Swaps the image's x and y.
    bool diagonal = false;
};

/// How a sprite is drawn. None of it ends a batch.
struct SpriteStyle {
    /// Without it, the size of `source` or else of the texture.
    std::optional<glm::vec2> size{};
    /// A factor on the size.
    glm::vec2 scale{1};
    /// Clockwise, about the origin.
    float turn = 0;
    /// The point that lands on the position, from (0, 0) at the top left to (1, 1) at the bottom right.
    glm::vec2 origin{0};
    /// Multiplies the image's colour and alpha.
    Color tint = colors::white;
    Flip flip{};
    /// The pixels to show, which may reach beyond an image that repeats. A `Device::part` is quicker to draw.
    std::optional<Rect> source{};
    /// Added to the image's colour in proportion to its alpha, for hit flashes.
    Color flash = colors::transparent;
    /// For the user's `Shader`.
    glm::vec4 parameters{0};
};

/// One of the sprites that `Canvas::sprites` takes.
struct Sprite {
    Texture texture{};
    glm::vec2 position{0};
    SpriteStyle style{};
};

/// As in `SpriteStyle`.
struct QuadStyle {
    float turn = 0;
    glm::vec2 origin{0};
};

/// How `Canvas::nine_slice` stretches an image: the middle grows and the corners keep their size.
struct NineSlice {
    /// The widths of the borders, in the image's pixels.
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    /// A factor on the size of the borders as drawn.
    float scale = 1;
    Color tint = colors::white;
};

}  // namespace sheaf
