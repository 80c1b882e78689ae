#pragma once

#include <sheaf/core/color.hpp>
#include <sheaf/gl/texture.hpp>
#include <sheaf/text/text_layout.hpp>

namespace sheaf {

/// How text is drawn. The members from `font` to `line_spacing` are those of `TextFormat`.
struct TextStyle {
    Font font{};
    std::optional<float> size{};
    Color color = colors::white;
    /// The point of the text's bounds that lands on the position, from (0, 0) to (1, 1).
    glm::vec2 origin{0};
    std::optional<float> wrap_width{};
    TextAlign align = TextAlign::start;
    TextDirection direction = TextDirection::automatic;
    float line_spacing = 1;
    /// How far the outline reaches beyond each glyph.
    float outline = 0;
    Color outline_color = colors::black;
};

/// A stretch of text that differs from its `TextStyle`, or a picture in the line.
struct StyledSpan {
    std::string_view text{};
    std::optional<Color> color{};
    std::optional<Font> font{};
    std::optional<float> size{};
    /// Drawn in place of the text: `size` high if that is given, and otherwise at its own size.
    Texture picture{};
};

}  // namespace sheaf
