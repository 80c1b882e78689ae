#pragma once

#include <sheaf/scene/probe.hpp>

#include "scene/passes/color_buffer.hpp"
#include "scene/passes/painter.hpp"

namespace sheaf::scene {

/// Draws object handles and depths for part of a view, and starts to read them back. The projection is narrowed to
/// that part, so a pick culls nearly everything.
class Prober {
public:
    explicit Prober(std::shared_ptr<gl::Context> context) : context_(std::move(context)) {}

    Probe probe(Painter& painter, const View& view, glm::ivec2 size, PixelRect area);

private:
    std::shared_ptr<gl::Context> context_;
    ColorBuffer ids_;
};

}  // namespace sheaf::scene
