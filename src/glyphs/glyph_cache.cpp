#include "glyphs/glyph_cache.hpp"

#include <bit>

#include <sheaf/core/error.hpp>

namespace sheaf {

std::size_t GlyphCache::Hash::operator()(const Key& key) const noexcept {
    const auto sizes = std::bit_cast<std::uint32_t>(key.size + key.shift / 64 + key.outline * 1024);
    return (std::size_t{sizes} << 32U | key.font << 20U) ^ key.glyph;
}

const CachedGlyph& GlyphCache::get(const Font& font, std::uint32_t glyph, const GlyphOptions& options) {
    const Key key{font.id(), glyph, options.size, options.outline, options.shift};
    if (const auto known = glyphs_.find(key); known != glyphs_.end()) return known->second;
    return glyphs_.emplace(key, store(font.rasterize(glyph, options))).first->second;
}

CachedGlyph GlyphCache::store(const GlyphImage& glyph) {
    const Image& ink = glyph.image;
    if (ink.pixels.empty()) return {};
    Image framed = Image::filled(ink.size + 2, colors::transparent);
    for (int y = 0; y < ink.size.y; ++y) {
        for (int x = 0; x < ink.size.x; ++x) framed.at(x + 1, y + 1) = ink.at(x, y).premultiplied();
    }
    gl::Atlas::Place place = atlas_.reserve(framed.size, gl::Atlas::Tenant::glyph);
    if (!place) throw Error("the glyphs of one frame do not fit in the atlas");
    atlas_.write(place, framed.pixels);
    texels_ += framed.pixels.size();
    return {std::move(place), glyph.offset, glyph.colored};
}

void GlyphCache::free_space(std::uint64_t frame) {
    constexpr std::size_t spare_texels = std::size_t{2} << 20U;
    if (frame == emptied_in_frame_) return;
    if (texels_of_a_frame_ == 0) texels_of_a_frame_ = texels_;
    if (texels_ <= texels_of_a_frame_ + spare_texels) return;
    glyphs_.clear();
    texels_ = texels_of_a_frame_ = 0;
    emptied_in_frame_ = frame;
    ++generation_;
}

}  // namespace sheaf
