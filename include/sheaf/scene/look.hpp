#pragma once

#include <cstdint>

#include <sheaf/core/color.hpp>
#include <sheaf/scene/handles.hpp>

namespace sheaf {

/// One bit for each of 16 groups of objects. A view shows an object if their masks share a bit.
using ViewMask = std::uint16_t;

/// How one object differs from others of its model.
struct Look {
    /// Multiplies the materials' colours. An alpha under 255 fades the object.
    Color color = colors::white;
    /// Stands in for each of the model's own materials.
    MaterialId material{};
    /// A hidden object hides its children too.
    bool visible = true;
    ViewMask mask = 0xffff;
    bool casts_shadow = true;
    /// Draws it over everything that is not, as for a gizmo or a held weapon.
    bool on_top = false;
    /// Biases its depth, so that it wins against the surface that it lies on.
    bool decal = false;
    /// A line around its silhouette, which shows through whatever is in front.
    Color outline = colors::transparent;
    /// How much of the light of the sky and sun reaches it: 0 in a cave.
    float sky_light = 1;
    /// Light that reaches it from all sides, whatever the sky does.
    Color local_light = colors::black;
    /// For the material's shader.
    glm::vec4 data{0};
};

}  // namespace sheaf
