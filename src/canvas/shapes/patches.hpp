#pragma once

#include "canvas/recorder.hpp"

namespace sheaf::canvas {

/// Adds corners to a recording, and joins them into triangles.
class Patches {
public:
    /// `half_width` is that of the line that the triangles make up, if they do.
    explicit Patches(Recorder& recorder, float half_width = far_away, const KnownTexture& texture = {})
        : recorder_(recorder), half_width_(half_width), texture_(texture) {}

    std::uint32_t add(const Corner& corner) const { return recorder_.recording().add(corner); }

    /// The triangles abc and cbd.
    void join(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) const {
        recorder_.add({{a, b}, {c, d}, half_width_, colors::white, bits_of(Kind::patch) | texture_.region, 0},
                      texture_.needs | need::shapes | need::blending, texture_.source);
    }
    void join(std::uint32_t a, std::uint32_t b, std::uint32_t c) const { join(a, b, c, c); }

    /// The index of the corner that was added `count` corners after `first`.
    static std::uint32_t after(std::uint32_t first, std::size_t count) {
        return first + static_cast<std::uint32_t>(count * (sizeof(Corner) / sizeof(Word)));
    }

private:
    Recorder& recorder_;
    float half_width_;
    KnownTexture texture_;
};

/// A quarter turn clockwise.
constexpr glm::vec2 normal_of(glm::vec2 direction) {
    return {-direction.y, direction.x};
}

/// Positive if `b` points clockwise of `a`.
constexpr float cross(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// How many straight pieces make `angle` of a circle look round under the recorder's transform.
inline int pieces_for_arc(const Recorder& recorder, float radius, float angle) {
    // A chord of angle a strays r * a * a / 8 from its arc. This allows a tenth of a pixel at a pixel ratio of 2.
    const float pixels = std::abs(radius) * Placement(recorder.state().transform).scale();
    const float pieces = std::abs(angle) * std::sqrt(pixels / 0.4F);
    return pieces < 1024 ? static_cast<int>(pieces) + 2 : 1024;
}

}  // namespace sheaf::canvas
