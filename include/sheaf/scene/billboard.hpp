#pragma once

#include <glm/gtc/quaternion.hpp>

#include <sheaf/core/color.hpp>
#include <sheaf/text/text_layout.hpp>

namespace sheaf {

/// Which way a sprite or text in the world faces.
enum class Facing {
    camera,   ///< square to the view
    upright,  ///< turned towards the camera about the y axis alone, as a tree or a person is
    flat,     ///< along +z, turned by its own rotation; both sides show
};

/// One sprite in the world, such as a particle.
struct Billboard {
    glm::dvec3 position{0};
    /// In metres.
    glm::vec2 size{1};
    Color color = colors::white;
    /// Clockwise, about its origin.
    float turn = 0;
};

/// What the sprites of one call share. They are unlit, fogged, hidden by solid things and sorted among themselves.
struct BillboardStyle {
    Facing facing = Facing::camera;
    glm::quat rotation{1, 0, 0, 0};
    /// The point that lands on the position, from (0, 0) at the top left to (1, 1) at the bottom right.
    glm::vec2 origin{0.5F};
    /// Adds its light to what is behind it, as fire does.
    bool additive = false;
    /// Multiplies its light; above 1 it can bloom.
    float brightness = 1;
};

struct WorldTextStyle {
    Font font{};
    /// The height of the em square, in metres.
    float size = 0.5F;
    Color color = colors::white;
    TextAlign align = TextAlign::center;
    /// How far the outline reaches beyond each glyph, as a share of `size`.
    float outline = 0;
    Color outline_color = colors::black;
    BillboardStyle placement{};
};

}  // namespace sheaf
