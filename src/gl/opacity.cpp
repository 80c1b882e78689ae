#include "gl/opacity.hpp"

#include <algorithm>
#include <bit>

#include <glm/ext/vector_uint4_sized.hpp>

namespace sheaf::gl {

void Opacity::assign(const Image& image, Detail detail) {
    width_ = image.size.x;
    all_opaque_ = std::ranges::all_of(image.pixels, [](Color pixel) { return pixel.a == 255; });
    known_.clear();
    const std::size_t kept = all_opaque_ || detail == Detail::brief ? 0 : image.pixels.size();
    budget_pixels_ = 4 * kept;
    inked_.resize(kept);
    solid_.resize(kept);
    for (std::size_t i = 0; i < kept; ++i) {
        inked_[i] = image.pixels[i].a != 0;
        solid_[i] = image.pixels[i].a == 255;
    }
}

Coverage Opacity::of(const PixelRect& rect) {
    if (all_opaque_) return {rect, rect};
    const auto key = std::bit_cast<std::uint64_t>(glm::u16vec4(rect.position, rect.size));
    if (const auto known = known_.find(key); known != known_.end()) return known->second;

    const std::size_t pixels = static_cast<std::size_t>(rect.size.x) * rect.size.y;
    if (pixels == 0 || pixels > budget_pixels_) return {.ink = rect};
    budget_pixels_ -= pixels;
    const PixelRect ink = ink_of(rect);
    return known_[key] = {ink, core_of(ink)};
}

PixelRect Opacity::ink_of(const PixelRect& rect) const {
    glm::ivec2 start = rect.end();
    glm::ivec2 end = rect.position;
    for (int y = rect.position.y; y < rect.end().y; ++y) {
        for (int x = rect.position.x; x < rect.end().x; ++x) {
            if (!inked_[index(x, y)]) continue;
            start = glm::min(start, {x, y});
            end = glm::max(end, {x + 1, y + 1});
        }
    }
    return {start, glm::max(end - start, 0)};
}

/// Each row is the foot of a histogram of opaque columns, whose largest rectangle a stack of rising bars finds.
PixelRect Opacity::core_of(const PixelRect& rect) const {
    PixelRect best;
    std::vector<int> heights(rect.size.x + 1);
    std::vector<int> rising;
    for (int y = rect.position.y; y < rect.end().y; ++y) {
        rising.clear();
        for (int x = 0; x <= rect.size.x; ++x) {
            heights[x] = x < rect.size.x && solid_[index(rect.position.x + x, y)] ? heights[x] + 1 : 0;
            while (!rising.empty() && heights[rising.back()] >= heights[x]) {
                const int height = heights[rising.back()];
                rising.pop_back();
                const int left = rising.empty() ? 0 : rising.back() + 1;
                if ((x - left) * height > best.size.x * best.size.y) {
                    best = {{rect.position.x + left, y + 1 - height}, {x - left, height}};
                }
            }
            rising.push_back(x);
        }
    }
    return best;
}

}  // namespace sheaf::gl
