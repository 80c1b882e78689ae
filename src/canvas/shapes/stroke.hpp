#pragma once

#include "canvas/recorder.hpp"

namespace sheaf::canvas {

/// Records a line through at least two points, none the same as the one before. Its triangles do not overlap at a
/// join, so a translucent line is even, unless the join is too sharp for the pieces that meet in it.
void stroke(Recorder& recorder, std::span<const glm::vec2> points, const LineStyle& style);

}  // namespace sheaf::canvas
