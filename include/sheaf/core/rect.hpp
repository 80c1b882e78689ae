#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace sheaf {

/// An upright rectangle, y down. It holds its top and left edges, and not the other two.
template <typename Scalar>
struct BasicRect {
    using Point = glm::vec<2, Scalar>;

    Point position{0};
    Point size{0};

    constexpr Point end() const { return position + size; }
    constexpr bool empty() const { return !(size.x > 0 && size.y > 0); }

    constexpr bool contains(Point point) const {
        return point.x >= position.x && point.y >= position.y && point.x < end().x && point.y < end().y;
    }

    /// What the two have in common; its size is never negative.
    constexpr BasicRect intersection(const BasicRect& other) const {
        const Point start = glm::max(position, other.position);
        return {start, glm::max(glm::min(end(), other.end()) - start, Point{0})};
    }

    /// The smallest rectangle around the two.
    constexpr BasicRect joined(const BasicRect& other) const {
        const Point start = glm::min(position, other.position);
        return {start, glm::max(end(), other.end()) - start};
    }

    friend constexpr bool operator==(const BasicRect&, const BasicRect&) = default;
};

using Rect = BasicRect<float>;
using PixelRect = BasicRect<int>;

}  // namespace sheaf
