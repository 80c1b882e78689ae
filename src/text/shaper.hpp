#pragma once

#include <memory>

#include <hb.h>

#include "text/face.hpp"

namespace sheaf {

/// HarfBuzz on one face, in that face's own units, so that one shaping serves every size.
class Shaper {
public:
    /// Takes over the reference to `face`. `instance` counts a variable font's named instances from 1.
    Shaper(hb_face_t* face, unsigned instance);

    FaceMetrics metrics() const;
    bool has(char32_t character) const;
    void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const;
    std::vector<std::uint64_t> long_rules(std::span<const std::uint32_t> glyphs) const;

private:
    std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)> font_;
};

}  // namespace sheaf
