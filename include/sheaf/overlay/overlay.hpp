#pragma once

#include <sheaf/canvas/canvas.hpp>

namespace sheaf {

struct OverlayOptions {
    /// In the canvas's current coordinates.
    glm::vec2 position{10, 10};
    /// The point of the panel that lands on the position, from (0, 0) at the top left to (1, 1) at the bottom right.
    glm::vec2 origin{0};
    double target_hz = 60;
};

/// Draws a panel of the device's recent frames: what limits them, their times as figures and a graph, the counters and
/// the costliest passes. Returns where it is. Throws `Error` unless `target_hz` is above zero.
Rect draw_overlay(Canvas& canvas, const OverlayOptions& options = {});

}  // namespace sheaf
