#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <sheaf/core/rect.hpp>
#include <sheaf/text/font.hpp>

namespace sheaf {

/// Where a line lies within the wrapping width or, without one, within the widest line.
enum class TextAlign {
    start,  ///< left, or right in a paragraph that runs from the right
    left,
    center,
    right,
};

/// Which way a paragraph runs. Words of the other direction within it are ordered rightly either way.
enum class TextDirection {
    automatic,  ///< as its first letter does
    left_to_right,
    right_to_left,
};

/// All that decides where glyphs go. Lengths are in logical pixels, and a layout scales exactly with them.
struct TextFormat {
    Font font{};
    /// The height of the em square. Without it, the font's natural size.
    std::optional<float> size{};
    /// Lines are broken to fit this, between words where they can be. Without it, only at line ends in the text.
    std::optional<float> wrap_width{};
    TextAlign align = TextAlign::start;
    TextDirection direction = TextDirection::automatic;
    /// A factor on the distance from one line to the next.
    float line_spacing = 1;
    /// Characters that the font, its fallbacks and the built-in font all lack are sought in the installed fonts.
    bool installed_fallbacks = true;

    friend bool operator==(const TextFormat&, const TextFormat&) = default;
};

/// A stretch of text in a font and size of its own, or room for a picture. Colours are the business of who draws.
struct TextSpan {
    std::string_view text{};
    std::optional<Font> font{};
    std::optional<float> size{};
    /// In place of the text: an empty box of this size, centred on the height of the font's line.
    std::optional<glm::vec2> box{};
};

struct PlacedGlyph {
    /// The pen, on the baseline.
    glm::vec2 position{0};
    /// The glyph's number in its run's font.
    std::uint32_t index = 0;

    friend bool operator==(const PlacedGlyph&, const PlacedGlyph&) = default;
};

/// Neighbours in `TextLayout::glyphs` that share a font, a size and a span.
struct GlyphRun {
    /// The font that has these glyphs, which may be a fallback.
    Font font{};
    float size = 0;
    std::uint32_t span = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    friend bool operator==(const GlyphRun&, const GlyphRun&) = default;
};

struct PlacedBox {
    Rect rect{};
    std::uint32_t span = 0;

    friend bool operator==(const PlacedBox&, const PlacedBox&) = default;
};

struct TextLine {
    Rect rect{};
    float baseline = 0;

    friend bool operator==(const TextLine&, const TextLine&) = default;
};

/// Text that is ready to draw. Positions are from the top left of the first line's room, y down.
struct TextLayout {
    /// The smallest rectangle around the lines. Ink may overhang it a little.
    Rect bounds{};
    /// Line by line, from left to right. Spaces have none.
    std::vector<PlacedGlyph> glyphs{};
    std::vector<GlyphRun> runs{};
    std::vector<PlacedBox> boxes{};
    /// At least one, even for empty text.
    std::vector<TextLine> lines{};

    std::span<const PlacedGlyph> glyphs_of(const GlyphRun& run) const { return {glyphs.data() + run.first, run.count}; }

    friend bool operator==(const TextLayout&, const TextLayout&) = default;
};

/// Shapes, orders, wraps and aligns UTF-8 text into `layout`, whose memory is reused: once it is large enough,
/// nothing is allocated. Bytes that are not UTF-8 show as U+FFFD. Throws `Error` for a negative or infinite size.
void lay_out(std::string_view text, const TextFormat& format, TextLayout& layout);
void lay_out(std::span<const TextSpan> spans, const TextFormat& format, TextLayout& layout);

TextLayout lay_out(std::string_view text, const TextFormat& format = {});
TextLayout lay_out(std::span<const TextSpan> spans, const TextFormat& format = {});

/// The size of the text's `TextLayout::bounds`.
glm::vec2 measure_text(std::string_view text, const TextFormat& format = {});

}  // namespace sheaf
