#pragma once

#include <sheaf/core/handle.hpp>

namespace sheaf {

/// An image on the GPU, from `Device::load`.
using Texture = Handle<struct TextureTag>;

}  // namespace sheaf
