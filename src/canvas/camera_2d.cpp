#include <glm/glm.hpp>

#include <sheaf/canvas/camera_2d.hpp>

namespace sheaf {

Transform2D Camera2D::transform(const Target& target) const {
    const glm::dvec2 pixels = target.size();
    const double ratio = target.pixel_ratio();
    double scale = zoom * (fit ? std::min(pixels.x / fit->x, pixels.y / fit->y) : ratio);
    if (pixel_perfect) {
        constexpr double slack = 1e-6;  // a scale that is whole but for rounding stays so
        scale = scale + slack >= 1 ? std::floor(scale + slack) : 1 / std::ceil(1 / scale - slack);
    }
    const glm::dvec2 across = scale * glm::dvec2(std::cos(double{turn}), -std::sin(double{turn}));
    const glm::dmat2 linear(across, {-across.y, across.x});
    const glm::dvec2 offset = pixels / 2.0 - linear * center;
    return Transform2D(linear[0], linear[1], pixel_perfect ? glm::floor(offset + 0.5) : offset) / ratio;
}

glm::vec2 Camera2D::to_screen(glm::dvec2 world_point, const Target& target) const {
    return transform(target) * glm::dvec3(world_point, 1);
}

glm::dvec2 Camera2D::to_world(glm::vec2 screen_point, const Target& target) const {
    const Transform2D forward = transform(target);
    return glm::inverse(glm::dmat2(forward)) * (glm::dvec2(screen_point) - forward[2]);
}

}  // namespace sheaf
