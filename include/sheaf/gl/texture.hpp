#pragma once

#include <optional>

#include <sheaf/core/handle.hpp>
#include <sheaf/core/rect.hpp>

namespace sheaf {

/// An image on the GPU, from `Device::load`.
using Texture = Handle<struct TextureTag>;

/// A picture within a texture: a tile of a tile set, or a frame of a sprite sheet.
struct TexturePart {
    /// Where its pixels lie in the texture.
    PixelRect rect{};
    /// Whether they lie turned a quarter clockwise, so that the picture is as wide as `rect` is high.
    bool turned = false;
    /// If clear borders were cut off: the picture's size with them, and where in that the pixels belong.
    std::optional<glm::ivec2> full_size{};
    glm::ivec2 offset{0};
};

}  // namespace sheaf
