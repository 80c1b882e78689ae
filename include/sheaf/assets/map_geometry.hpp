#pragma once

#include <sheaf/core/rect.hpp>

namespace sheaf {

enum class MapOrientation { orthogonal, isometric, staggered, hexagonal };

/// The order in which the cells of an orthogonal map are drawn, which shows where tiles overlap.
enum class RenderOrder { right_down, right_up, left_down, left_up };

/// Where the cells of a map lie among its pixels, as Tiled places them.
struct MapGeometry {
    /// In cells.
    glm::ivec2 size{0};
    /// Of the rectangle around a cell, in pixels.
    glm::ivec2 cell_size{16, 16};
    MapOrientation orientation = MapOrientation::orthogonal;
    RenderOrder render_order = RenderOrder::right_down;
    /// In staggered and hexagonal maps: whether columns are shifted or rows, and whether the even ones or the odd.
    bool stagger_columns = false;
    bool stagger_even = false;
    /// The length of a hexagon's two upright or level sides.
    int hex_side = 0;

    bool is_staggered() const {
        return orientation == MapOrientation::staggered || orientation == MapOrientation::hexagonal;
    }

    /// Whether a staggered map shifts this row or column.
    bool is_shifted(int index) const { return ((index & 1) != 0) != stagger_even; }

    /// The pixels from one column to the next and from one row to the next, before any shift. In an isometric map,
    /// from one corner of a cell to the next.
    glm::vec2 pitch() const;

    /// The rectangle around a cell.
    Rect cell_rect(glm::ivec2 cell) const;

    /// The rectangle around a block of cells.
    Rect rect_around(const PixelRect& cells) const;

    /// The cell that holds a pixel, such as the one under the mouse.
    glm::ivec2 cell_at(glm::vec2 pixel) const;

    /// Where a point of an object lies. Only isometric maps measure those otherwise: along the cells' own axes.
    glm::vec2 object_to_pixel(glm::vec2 point) const;

    /// Throws `Error` if a size is out of range.
    void validate() const;
};

}  // namespace sheaf
