#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/verify/difference.hpp>

#include "verify/blocks.hpp"

namespace sheaf {
namespace {

void require_one_size(const Image& a, const Image& b) {
    if (a.size == b.size && a.pixels.size() == b.pixels.size()) return;
    throw Error(
        fmt::format("a {}x{} picture cannot be compared with a {}x{} one", a.size.x, a.size.y, b.size.x, b.size.y));
}

}  // namespace

bool pixels_differ(Color a, Color b) {
    constexpr int tolerance = 4;
    if (a == b) return false;
    const Color p = a.premultiplied();
    const Color q = b.premultiplied();
    return std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)}) > tolerance;
}

Difference compare(const Image& a, const Image& b) {
    require_one_size(a, b);
    const auto differs = [&](std::size_t i) { return pixels_differ(a.pixels[i], b.pixels[i]); };
    Difference difference;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        if (!differs(i)) continue;
        ++difference.pixels;
        if (difference.pixels * 1000 >= a.pixels.size()) difference.same = false;
        if (difference.same && fills_block(a.size, i, differs)) difference.same = false;
    }
    return difference;
}

Image difference_image(const Image& a, const Image& b) {
    require_one_size(a, b);
    Image result = a;
    std::ranges::transform(a.pixels, b.pixels, result.pixels.begin(), [](Color p, Color q) {
        const auto faint = static_cast<std::uint8_t>(160 + (p.r + p.g + p.b) / 9);
        return pixels_differ(p, q) ? colors::red : Color{faint, faint, faint};
    });
    return result;
}

}  // namespace sheaf
