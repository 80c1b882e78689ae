#include "gl/texture_table.hpp"

#include <algorithm>

#include <sheaf/core/error.hpp>

namespace sheaf::gl {

LoadedTexture load_texture(Context& context, const Image& image, const Sampling& sampling) {
    const int levels = sampling.filter == Filter::mipmap ? full_mip_levels(image.size) : 1;
    Texture texture(context, "texture", {.size = image.size, .levels = levels});
    const TextureRegion whole{.rect = {.size = image.size}};
    if (image.pixels.size() * sizeof(Color) != texture.bytes_in(whole)) {
        throw Error("the image's pixels do not match its size");
    }
    std::vector<Color> texels(image.pixels.size());
    std::ranges::transform(image.pixels, texels.begin(), &Color::premultiplied);
    texture.write(whole, std::as_bytes(std::span(texels)));
    if (levels > 1) texture.generate_mipmaps();
    return {std::move(texture), sampling};
}

}  // namespace sheaf::gl
