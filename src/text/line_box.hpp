#pragma once

#include <algorithm>

#include "text/paragraph.hpp"

namespace sheaf {

/// The room that a line needs above and below its baseline.
struct LineBox {
    float ascent = 0;
    float descent = 0;

    /// Fallback fonts have no say, so that an emoji does not move the lines around it.
    static LineBox of(const SpanStyle& style) {
        const FaceMetrics& metrics = style.font->face().metrics();
        const float scale = style.size / metrics.units_per_em;
        return {metrics.ascent * scale, metrics.descent * scale};
    }

    float height() const { return ascent + descent; }

    /// The room of something `new_height` high with the same middle.
    LineBox centred(float new_height) const {
        const float growth = (new_height - height()) / 2;
        return {ascent + growth, descent + growth};
    }

    void include(const LineBox& other) {
        ascent = std::max(ascent, other.ascent);
        descent = std::max(descent, other.descent);
    }
};

/// Forgives rounding, so that text fits the width that it was measured to have.
inline bool fits_within(double width, float limit) {
    return width <= limit * (1 + 1e-5);
}

/// How much of a line's spare width goes to its left.
inline float share_on_left(TextAlign align, bool right_to_left) {
    if (align == TextAlign::center) return 0.5F;
    return align == TextAlign::right || (align == TextAlign::start && right_to_left) ? 1 : 0;
}

}  // namespace sheaf
