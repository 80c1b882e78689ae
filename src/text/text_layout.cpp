#include <cmath>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/text/text_layout.hpp>

#include "text/typesetter.hpp"

namespace sheaf {
namespace {

float checked_length(float length, std::string_view what) {
    if (!(length >= 0 && std::isfinite(length))) throw Error(fmt::format("text cannot have {} of {}", what, length));
    return length;
}

SpanStyle style_of(const TextSpan& span, const TextFormat& format) {
    const Font& font = span.font ? *span.font : format.font;
    const std::optional<float>& size = span.size ? span.size : format.size;
    if (span.box) {
        checked_length(span.box->x, "a box with a width");
        checked_length(span.box->y, "a box with a height");
    }
    return {&font, size ? checked_length(*size, "a size") : font.natural_size(), span.box};
}

void check_format(const TextFormat& format) {
    checked_length(format.line_spacing, "a line spacing");
    if (format.wrap_width) checked_length(*format.wrap_width, "a wrapping width");
}

/// Lays out one line of plain ASCII from the font's table of pairs. Returns false for any other text.
bool lay_out_by_pairs(std::string_view text, const TextFormat& format, TextLayout& layout) {
    if (format.direction == TextDirection::right_to_left) return false;
    const SpanStyle style = style_of({}, format);
    const LineBox room = LineBox::of(style);
    const std::optional<float> width =
        format.font.face().pairs().place(text, style.scale(format.font), room.ascent, layout.glyphs);
    if (!width || *width > format.wrap_width.value_or(*width)) return false;

    const float left = (format.wrap_width.value_or(*width) - *width) * share_on_left(format.align, false);
    if (left != 0) {
        for (PlacedGlyph& glyph : layout.glyphs) glyph.position.x += left;
    }
    layout.bounds = {{left, 0}, {*width, room.height()}};
    layout.lines.clear();
    layout.lines.push_back({layout.bounds, room.ascent});
    layout.boxes.clear();
    layout.runs.resize(layout.glyphs.empty() ? 0 : 1);
    for (GlyphRun& run : layout.runs) {
        run.font = format.font;  // by itself, since assigning the font that is already there costs nothing
        run.size = style.size;
        run.span = run.first = 0;
        run.count = static_cast<std::uint32_t>(layout.glyphs.size());
    }
    return true;
}

}  // namespace

void lay_out(std::string_view text, const TextFormat& format, TextLayout& layout) {
    check_format(format);
    if (lay_out_by_pairs(text, format, layout)) return;
    const TextSpan span{.text = text};
    lay_out({&span, 1}, format, layout);
}

void lay_out(std::span<const TextSpan> spans, const TextFormat& format, TextLayout& layout) {
    thread_local Typesetter typesetter;
    thread_local std::vector<SpanStyle> styles;
    check_format(format);
    styles.clear();
    for (const TextSpan& span : spans) styles.push_back(style_of(span, format));
    if (spans.empty()) styles.push_back(style_of({}, format));
    typesetter.set(spans, styles, format, layout);
}

TextLayout lay_out(std::string_view text, const TextFormat& format) {
    TextLayout layout;
    lay_out(text, format, layout);
    return layout;
}

TextLayout lay_out(std::span<const TextSpan> spans, const TextFormat& format) {
    TextLayout layout;
    lay_out(spans, format, layout);
    return layout;
}

glm::vec2 measure_text(std::string_view text, const TextFormat& format) {
    thread_local TextLayout layout;
    lay_out(text, format, layout);
    layout.runs.clear();  // they would keep the font alive
    return layout.bounds.size;
}

}  // namespace sheaf
