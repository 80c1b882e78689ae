#include <fmt/core.h>

#include <sheaf/assets/image.hpp>
#include <sheaf/core/error.hpp>

namespace sheaf {

Image Image::filled(glm::ivec2 size, Color color) {
    if (size.x < 0 || size.y < 0) throw Error(fmt::format("an image cannot be {}x{} pixels", size.x, size.y));
    return {.size = size, .pixels = std::vector(static_cast<std::size_t>(size.x) * size.y, color)};
}

}  // namespace sheaf
