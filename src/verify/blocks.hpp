#pragma once

#include <cstddef>

#include <glm/vec2.hpp>

namespace sheaf {

/// Whether `holds(index)` is true of each pixel in the 2x2 block whose bottom right pixel is number `last`.
template <typename Holds>
bool fills_block(glm::ivec2 size, std::size_t last, Holds holds) {
    const auto width = static_cast<std::size_t>(size.x);
    return last > width && last % width > 0 && holds(last) && holds(last - 1) && holds(last - width) &&
           holds(last - width - 1);
}

}  // namespace sheaf
