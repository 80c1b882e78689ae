#pragma once

#include <glm/geometric.hpp>

#include <sheaf/core/rect.hpp>

namespace sheaf::tilemap {

/// Whether two rectangles share any area.
inline bool overlap(const Rect& a, const Rect& b) {
    return a.position.x < b.end().x && b.position.x < a.end().x && a.position.y < b.end().y && b.position.y < a.end().y;
}

/// The square that holds `rect` however it is turned about `pivot`.
inline Rect swept(const Rect& rect, glm::vec2 pivot) {
    const float radius = glm::length(glm::max(glm::abs(rect.position - pivot), glm::abs(rect.end() - pivot)));
    return {pivot - radius, glm::vec2(2 * radius)};
}

}  // namespace sheaf::tilemap
