#pragma once

#include "gl/framebuffer.hpp"

namespace sheaf::scene {

/// A texture to draw into, perhaps with depth, that is made again when another shape is asked of it.
class ColorBuffer {
public:
    enum class Depth { without, with };

    void prepare(gl::Context& context, std::string_view label, const gl::TextureShape& shape,
                 Depth depth = Depth::without) {
        if (framebuffer_ && color_.shape() == shape && static_cast<bool>(depth_) == (depth == Depth::with)) return;
        *this = {};
        color_ = gl::Texture(context, label, shape);
        gl::TextureShape depth_shape = shape;
        depth_shape.format = gl::Format::depth32f;
        if (depth == Depth::with) depth_ = gl::Texture(context, label, depth_shape);
        framebuffer_ = gl::Framebuffer(context, label, {&color_}, {depth_ ? &depth_ : nullptr});
    }

    const gl::Texture& color() const { return color_; }
    const gl::Texture& depth() const { return depth_; }
    const gl::Framebuffer& framebuffer() const { return framebuffer_; }

private:
    gl::Texture color_;
    gl::Texture depth_;
    gl::Framebuffer framebuffer_;
};

}  // namespace sheaf::scene
