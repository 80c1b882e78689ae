#pragma once

#include "scene/passes/color_buffer.hpp"
#include "scene/passes/painter.hpp"

namespace sheaf::scene {

/// Draws the outlined objects' silhouettes into a mask, and a line around them over the finished picture.
class OutlinePass {
public:
    explicit OutlinePass(Content& content) : content_(content) {}

    /// `mask` is the view's own, since its size is.
    void draw(Painter& painter, Viewpoint viewpoint, const Target& target, ColorBuffer& mask);

private:
    Content& content_;
    LazyProgram program_ = LazyProgram::draw("screen.vert.glsl", "outline.frag.glsl");
};

}  // namespace sheaf::scene
