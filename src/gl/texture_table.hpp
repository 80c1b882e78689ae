#pragma once

#include <sheaf/assets/image.hpp>
#include <sheaf/assets/sampling.hpp>
#include <sheaf/gl/texture.hpp>

#include "core/slot_table.hpp"
#include "gl/texture.hpp"

namespace sheaf::gl {

/// What a user's `sheaf::Texture` names: premultiplied sRGB bytes, and how to sample them.
struct LoadedTexture {
    Texture texture;
    Sampling sampling;
};

using TextureTable = SlotTable<sheaf::Texture, LoadedTexture>;

LoadedTexture load_texture(Context& context, const Image& image, const Sampling& sampling);

}  // namespace sheaf::gl
