#pragma once

#include <cstdint>
#include <optional>

#include <sheaf/core/rect.hpp>

namespace sheaf::gl {

/// How a premultiplied fragment joins what is in the framebuffer.
enum class Blend : std::uint8_t { replace, over, add, subtract, multiply, screen, erase };

/// A fragment passes if its value compares in this way with the stored one.
enum class Compare : std::uint8_t { always, equal, not_equal, greater, greater_or_equal, less, less_or_equal };

/// Which triangles are dropped, by how they wind on screen.
enum class Cull : std::uint8_t { none, clockwise, anticlockwise };

/// The fixed-function state of a draw. The default writes every fragment's colour and nothing else.
struct RenderState {
    Blend blend = Blend::replace;
    bool write_color = true;
    Compare depth_test = Compare::always;
    bool write_depth = false;
    /// Flattens what is beyond the near and far planes onto them.
    bool clamp_depth = false;
    Cull cull = Cull::none;
    /// The index with every bit set begins a new strip.
    bool restart_strips = false;
    /// Added to depth: x times its slope per pixel, and y times its smallest step.
    glm::vec2 depth_offset{0};
    std::optional<PixelRect> scissor{};

    friend bool operator==(const RenderState&, const RenderState&) = default;
};

}  // namespace sheaf::gl
