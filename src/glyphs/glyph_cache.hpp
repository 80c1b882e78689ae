#pragma once

#include <unordered_map>

#include <sheaf/text/font.hpp>

#include "gl/atlas.hpp"

namespace sheaf {

/// A glyph in the atlas.
struct CachedGlyph {
    /// Its texels, with one clear texel all round. Empty for a glyph with no ink.
    gl::Atlas::Place place;
    /// From the pen to the top left of the ink.
    glm::ivec2 offset{0};
    bool colored = false;
};

/// Rasterizes each glyph once for each set of options.
class GlyphCache {
public:
    explicit GlyphCache(gl::Atlas& atlas) : atlas_(atlas) {}

    /// Call it inside a `Scope`.
    const CachedGlyph& get(const Font& font, std::uint32_t glyph, const GlyphOptions& options);

    /// Forgets every glyph if they have come to fill much more of the atlas than a frame needs.
    void free_space(std::uint64_t frame);

    /// Goes up whenever glyphs are forgotten.
    std::uint32_t generation() const { return generation_; }

private:
    struct Key {
        std::uint32_t font;
        std::uint32_t glyph;
        float size;
        float outline;
        float shift;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept;
    };

    CachedGlyph store(const GlyphImage& glyph);

    gl::Atlas& atlas_;
    std::unordered_map<Key, CachedGlyph, Hash> glyphs_;
    std::uint32_t generation_ = 0;
    std::uint64_t emptied_in_frame_ = 0;
    std::size_t texels_ = 0;
    /// What the frame after the last emptying filled.
    std::size_t texels_of_a_frame_ = 0;
};

}  // namespace sheaf
