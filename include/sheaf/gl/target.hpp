#pragma once

#include <memory>

#include <sheaf/assets/sampling.hpp>
#include <sheaf/gl/readback.hpp>
#include <sheaf/gl/texture.hpp>

namespace sheaf {

namespace gl {
class Surface;
}

/// Pixels that canvases and scenes draw into, held as premultiplied sRGB bytes. Copies name the same pixels.
class Target {
public:
    /// In pixels. Drawing into a target with no pixels, such as a minimised window's, does nothing.
    glm::ivec2 size() const;

    /// Pixels per logical pixel: 2 on a typical HiDPI screen.
    float pixel_ratio() const;

    /// In the logical pixels that a canvas and the mouse use.
    glm::vec2 logical_size() const { return glm::vec2(size()) / pixel_ratio(); }

    /// Changes the size. If it differs from the old one, the target is left transparent.
    void resize(glm::ivec2 size, float pixel_ratio = 1) const;

    void clear(Color color) const;

    /// The pixels as they are now. This waits for the GPU and counts as a blocking read; `read_later` does neither.
    Image read() const;

    /// Starts to copy the pixels as they are now. They arrive a frame or two later.
    Readback read_later() const;

    /// The target as a texture to draw into other targets. It lasts as long as the target, and has no mipmaps.
    Texture texture(Filter filter = Filter::linear) const;

    /// For Sheaf's own parts.
    gl::Surface& surface() const { return *surface_; }

private:
    friend class Device;
    explicit Target(std::shared_ptr<gl::Surface> surface) : surface_(std::move(surface)) {}

    std::shared_ptr<gl::Surface> surface_;
};

}  // namespace sheaf
