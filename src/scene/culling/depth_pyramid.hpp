#pragma once

#include "scene/bindings.hpp"
#include "scene/content/growing_buffer.hpp"
#include "scene/programs.hpp"
#include "scene/viewpoint.hpp"

namespace sheaf::scene {

/// The farthest depth in each block of a view's pixels, for blocks of every power of two (Greene, Kass and Miller,
/// "Hierarchical Z-buffer visibility", 1993). A box that is behind the few blocks that it covers is hidden.
struct DepthPyramid {
    explicit DepthPyramid(gl::Context& context) : texels(context, "depth pyramid") {}

    GrowingBuffer texels;
    /// The first texel, width and height of each level.
    std::array<glm::ivec4, most_pyramid_levels> levels{};
    /// Of the depth that it was built from; zero until it has been.
    glm::ivec2 pixels{0};
    bool multisampled = false;
    Projection seen_by{};
};

class PyramidBuilder {
public:
    explicit PyramidBuilder(gl::Context& context) : context_(context) {}

    void build(DepthPyramid& pyramid, const gl::Texture& depth, const Projection& seen_by);

private:
    gl::Context& context_;
    LazyProgram base_ = LazyProgram::compute("pyramid_base.comp.glsl");
    LazyProgram base_from_samples_ = LazyProgram::compute("pyramid_base.comp.glsl", define_if(true, "MULTISAMPLED"));
    LazyProgram upper_levels_ = LazyProgram::compute("pyramid_levels.comp.glsl");
};

}  // namespace sheaf::scene
