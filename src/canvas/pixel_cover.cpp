#include "canvas/pixel_cover.hpp"

#include <algorithm>
#include <span>

namespace sheaf::canvas {

void PixelCover::reset(glm::ivec2 target_size) {
    size_ = target_size;
    words_.assign(words_for(size_), 0);
}

template <typename Visit>
bool PixelCover::for_each_strip(const PixelRect& rect, Visit visit) const {
    const PixelRect within = rect.intersection({.size = size_});
    if (within.empty()) return true;
    constexpr std::uint64_t all = ~std::uint64_t{0};
    for (int left = within.position.x / 64 * 64; left < within.end().x; left += 64) {
        const std::uint64_t bits =
            all << std::max(within.position.x - left, 0) & all >> std::max(left + 64 - within.end().x, 0);
        if (!visit(static_cast<std::size_t>(left / 64) * size_.y + within.position.y, within.size.y, bits))
            return false;
    }
    return true;
}

bool PixelCover::covers(const PixelRect& rect) const {
    return for_each_strip(rect, [this](std::size_t first, std::size_t count, std::uint64_t bits) {
        return std::ranges::all_of(std::span(words_).subspan(first, count),
                                   [bits](std::uint64_t word) { return (word & bits) == bits; });
    });
}

void PixelCover::add(const PixelRect& rect) {
    for_each_strip(rect, [this](std::size_t first, std::size_t count, std::uint64_t bits) {
        for (std::uint64_t& word : std::span(words_).subspan(first, count)) word |= bits;
        return true;
    });
}

}  // namespace sheaf::canvas
