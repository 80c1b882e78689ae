// In every orientation, the cells in view are level rows on the screen, so one loop draws them all.

#include <algorithm>
#include <cmath>

#include "tilemap/extents.hpp"
#include "tilemap/layer_pass.hpp"

namespace sheaf::tilemap {
namespace {

/// Cells that lie side by side on the screen.
struct Row {
    glm::ivec2 first{0};
    glm::ivec2 step{1, 0};
    int count = 0;
};

/// Whole numbers, both ends included.
struct Range {
    int first = 0;
    int last = -1;

    /// Those of this range that lie from `low` to `high`.
    Range within(double low, double high) const {
        if (!(low <= last && high >= first)) return {};
        return {static_cast<int>(std::ceil(std::max<double>(low, first))),
                static_cast<int>(std::floor(std::min<double>(high, last)))};
    }

    int count() const { return last - first + 1; }
};

/// How many cells, from `cell` on by `step`, lie in one chunk.
int cells_left_in_chunk(glm::ivec2 cell, glm::ivec2 step) {
    const glm::ivec2 inside = cell - TileGrid::chunk_corner(cell);
    const int across = step.x > 0 ? (TileGrid::chunk_side - 1 - inside.x) / step.x : inside.x;
    return (step.y < 0 ? std::min(across, inside.y) : across) + 1;
}

class CellScan {
public:
    CellScan(const LayerPass& pass, const TileGrid& grid)
        : pass_(pass),
          grid_(grid),
          columns_{grid.bounds().position.x, grid.bounds().end().x - 1},
          rows_{grid.bounds().position.y, grid.bounds().end().y - 1} {
        const glm::dvec2 to_top{0, -pass.geometry.cell_rect({0, 0}).size.y};
        const glm::dvec2 pitch = pass.geometry.pitch();
        low_ = (glm::dvec2(pass.view.position - pass.tiles.reach().end()) + to_top) / pitch;
        high_ = (glm::dvec2(pass.view.end() - pass.tiles.reach().position) + to_top) / pitch;
    }

    void draw_orthogonal() const {
        using enum RenderOrder;
        const RenderOrder order = pass_.geometry.render_order;
        const bool leftwards = order == left_down || order == left_up;
        const bool upwards = order == right_up || order == left_up;
        const Range columns = columns_.within(low_.x, high_.x);
        const Range rows = rows_.within(low_.y, high_.y);
        for (int i = 0; i < rows.count(); ++i) {
            draw_row({{leftwards ? columns.last : columns.first, upwards ? rows.last - i : rows.first + i},
                      {leftwards ? -1 : 1, 0},
                      columns.count()});
        }
    }

    /// On the screen, a row is the cells with one sum of x and y.
    void draw_isometric() const {
        const Range sums = Range{columns_.first + rows_.first, columns_.last + rows_.last}.within(low_.y, high_.y);
        for (int sum = sums.first; sum <= sums.last; ++sum) {
            const double shift = sum - (pass_.geometry.size.y - 1);
            const Range columns = columns_.within((low_.x + shift) / 2, (high_.x + shift) / 2)
                                      .within(sum - rows_.last, sum - rows_.first);
            draw_row({{columns.first, sum - columns.first}, {1, -1}, columns.count()});
        }
    }

    void draw_staggered() const {
        const Range columns = columns_.within(low_.x - 0.5, high_.x);
        const Range rows = rows_.within(low_.y - 0.5, high_.y);
        for (int y = rows.first; y <= rows.last; ++y) {
            if (!pass_.geometry.stagger_columns) {
                draw_row({{columns.first, y}, {1, 0}, columns.count()});
                continue;
            }
            for (const bool lowered : {false, true}) {
                const int skipped = pass_.geometry.is_shifted(columns.first) == lowered ? 0 : 1;
                draw_row({{columns.first + skipped, y}, {2, 0}, (columns.count() - skipped + 1) / 2});
            }
        }
    }

private:
    void draw_row(Row row) const {
        if (row.count <= 0) return;
        const MapGeometry& geometry = pass_.geometry;
        const Rect first = geometry.cell_rect(row.first);
        // Square cells are seen from the front and stand on their bottom edge; the others are seen from above.
        pass_.stand_at(first.position.y +
                       first.size.y * (geometry.orientation == MapOrientation::orthogonal ? 1 : 0.5F));
        const float stride = geometry.pitch().x * static_cast<float>(row.step.x - row.step.y);
        glm::vec2 corner{first.position.x, first.end().y};
        while (row.count > 0) {
            const int count = std::min(row.count, cells_left_in_chunk(row.first, row.step));
            if (const TileGrid::Chunk* chunk = grid_.find_chunk(row.first))
                draw_run(*chunk, {row.first, row.step, count}, corner, stride);
            corner.x += stride * static_cast<float>(count);
            row.first += row.step * count;
            row.count -= count;
        }
    }

    /// `corner` is the bottom left of the first cell.
    void draw_run(const TileGrid::Chunk& chunk, const Row& run, glm::vec2 corner, float stride) const {
        const int index_step = run.step.y * TileGrid::chunk_side + run.step.x;
        for (int i = 0, index = TileGrid::index_in_chunk(run.first); i < run.count; ++i, index += index_step) {
            const Tile tile = chunk[index];
            const TileLook& look = pass_.tiles[tile];
            if (!look.texture) continue;
            const glm::vec2 pivot{corner.x + stride * static_cast<float>(i), corner.y};
            const Rect rect{pivot + look.in_cell.position, look.in_cell.size};
            if (tile.flags() != 0) {
                pass_.tiles.draw(pass_.canvas, tile, pivot, look.in_cell, 0, pass_.tint);
            } else if (overlap(rect, pass_.view)) {
                pass_.canvas.sprite(look.texture, rect.position, {.size = rect.size, .tint = pass_.tint});
            }
        }
    }

    const LayerPass& pass_;
    const TileGrid& grid_;
    Range columns_;
    Range rows_;
    /// A cell can show only if its top left corner, counted in pitches, lies between these.
    glm::dvec2 low_{0};
    glm::dvec2 high_{0};
};

}  // namespace

void draw_cells(const LayerPass& pass, const TileGrid& grid) {
    const CellScan scan(pass, grid);
    if (pass.geometry.is_staggered()) {
        scan.draw_staggered();
    } else if (pass.geometry.orientation == MapOrientation::isometric) {
        scan.draw_isometric();
    } else {
        scan.draw_orthogonal();
    }
}

}  // namespace sheaf::tilemap
