#pragma once

#include "canvas/shapes/patches.hpp"

namespace sheaf::canvas {

/// Records filled polygons, by cutting off one ear after another (Meisters, "Polygons have ears", 1975).
class PolygonFiller {
public:
    /// There are at least three points, and none is the same as the one before.
    void fill(Recorder& recorder, std::span<const glm::vec2> points, const ShapeStyle& style);

private:
    struct Vertex {
        glm::vec2 position;
        std::uint32_t before;
        std::uint32_t after;
        std::uint32_t corner;
    };

    void add_soft_edge(const Patches& patches, std::span<const glm::vec2> points, const ShapeStyle& style);
    void cut_ears(const Patches& patches);
    bool is_reflex(std::uint32_t index) const;
    bool is_ear(const Vertex& tip) const;

    /// 1 if the polygon runs clockwise, and -1 if not.
    float winding_ = 1;
    std::vector<Vertex> ring_;
    /// Only these can lie inside what would be an ear.
    std::vector<std::uint32_t> reflex_;
};

/// The factor that takes an offset from the middle of bounds of `size` to a share of `gradient`, from -0.5 to 0.5.
glm::vec2 gradient_slope(const Gradient& gradient, glm::vec2 size);

}  // namespace sheaf::canvas
