#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include <sheaf/core/color.hpp>

namespace sheaf {

/// A fill that changes evenly from one side of a shape's bounds to the other.
struct Gradient {
    /// The colour at the far side. The near side has the shape's `fill`.
    Color to = colors::transparent;
    glm::vec2 direction{0, 1};
};

/// How a closed shape is painted.
struct ShapeStyle {
    Color fill = colors::transparent;
    std::optional<Gradient> gradient{};
    /// Of a rectangle's corners.
    float radius = 0;
    /// The width of the outline. It lies inside a rectangle or circle, and astride the edge of a polygon.
    float outline = 0;
    Color outline_color = colors::white;
};

/// How a line ends.
enum class Cap { butt, square, round };

/// How a line turns a corner. A mitre more than four widths long becomes a bevel.
enum class Join { miter, bevel, round };

struct LineStyle {
    Color color = colors::white;
    float width = 1;
    Cap cap = Cap::butt;
    Join join = Join::miter;
    /// Joins the last point of a polyline to the first.
    bool closed = false;
};

/// A corner of one of `Canvas::triangles`.
struct CanvasVertex {
    glm::vec2 position{0};
    /// From (0, 0) at the texture's top left to (1, 1) at its bottom right.
    glm::vec2 uv{0};
    Color color = colors::white;
};

}  // namespace sheaf
