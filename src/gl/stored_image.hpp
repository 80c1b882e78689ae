#pragma once

#include <sheaf/assets/sampling.hpp>

#include "gl/atlas.hpp"
#include "gl/opacity.hpp"

namespace sheaf::gl {

/// An image's premultiplied pixels on the GPU. One that repeats, is very large or finds the atlas full has a texture
/// of its own. In the atlas it has a copy of its edge all round, and any mip levels are stacked to the right of that:
/// level n is `size / 2^n` rounded up, and starts `(width + 1, height - (height >> (n - 1)) + n - 1)` from `origin`.
class StoredImage {
public:
    StoredImage(Context& context, Atlas& atlas, glm::ivec2 size, const Sampling& sampling);

    /// Stands for a texture of the host's, about whose opacity nothing is known.
    StoredImage(Context& context, Atlas& atlas, Texture borrowed)
        : context_(context), atlas_(atlas), size_(borrowed.size()), mipmapped_(false), own_(std::move(borrowed)) {}
    bool borrowed() const { return own_.borrowed(); }

    /// `image` is of this one's size. `scratch` is memory to work in.
    void write(const Image& image, Opacity::Detail detail, std::vector<Color>& scratch);

    glm::ivec2 size() const { return size_; }
    bool in_atlas() const { return static_cast<bool>(place_); }

    /// Of its top left pixel, in the atlas or in its own texture.
    glm::ivec2 origin() const { return place_ ? place_.rect().position + 1 : glm::ivec2(0); }

    Opacity& opacity() { return opacity_; }

    /// A texture of this image alone, with mip levels if its filter reads them. One in the atlas is copied out.
    const Texture& standalone();

private:
    void create_own_texture();
    void write_to_atlas(const Image& image, std::vector<Color>& block) const;

    Context& context_;
    Atlas& atlas_;
    glm::ivec2 size_;
    bool mipmapped_;
    Atlas::Place place_;
    Texture own_;
    bool own_is_stale_ = false;
    Opacity opacity_;
};

}  // namespace sheaf::gl
