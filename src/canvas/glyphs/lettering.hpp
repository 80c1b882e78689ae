#pragma once

#include "canvas/glyphs/text_cache.hpp"
#include "canvas/recording.hpp"
#include "glyphs/glyph_cache.hpp"

namespace sheaf::canvas {

/// Writes the records of a recording's text, with glyphs rasterized at the size that they have on the target.
class Lettering {
public:
    /// All that the records depend on, besides the recording.
    struct Conditions {
        float scale;
        bool upright;
        std::uint32_t generation;

        friend bool operator==(const Conditions&, const Conditions&) = default;
    };

    explicit Lettering(gl::Context& context);

    /// For a recording that `placement` takes to pixels.
    Conditions conditions(const Placement& placement) const;

    /// Call it inside a `Scope`. Large glyphs outside `seen`, which is in the recording's units, are left out.
    void write_records(Recording& recording, const Conditions& conditions, const Edges& seen);

    /// Records that were written before this must not be drawn after it, unless their conditions still hold.
    void free_space();

private:
    void find_quads(CachedText& text, float scale);
    void write_as_sprites(Recording& recording, const PendingText& pending, float scale, const Edges& seen);

    gl::Context& context_;
    GlyphCache glyphs_;
};

}  // namespace sheaf::canvas
