#include <fmt/core.h>

#include <sheaf/assets/image_editing.hpp>
#include <sheaf/core/error.hpp>

namespace sheaf {

Image cropped(const Image& image, const PixelRect& part) {
    if (part.intersection({{0, 0}, image.size}) != part) {
        throw Error(fmt::format("{}x{} pixels at ({}, {}) are not within an image of {}x{}", part.size.x, part.size.y,
                                part.position.x, part.position.y, image.size.x, image.size.y));
    }
    Image result{.size = part.size};
    if (part.empty()) return result;
    result.pixels.reserve(static_cast<std::size_t>(part.size.x) * part.size.y);
    for (std::ptrdiff_t y = part.position.y; y < part.end().y; ++y) {
        const auto row = image.pixels.begin() + y * image.size.x + part.position.x;
        result.pixels.insert(result.pixels.end(), row, row + part.size.x);
    }
    return result;
}

}  // namespace sheaf
