#pragma once

#include <numbers>
#include <optional>

#include <sheaf/model/model_data.hpp>

namespace sheaf {

/// The one light that casts shadows.
struct Sun {
    /// The way that its light travels.
    glm::vec3 direction{-0.45F, -0.75F, -0.5F};
    Color color = Color::hex(0xfff4e4);
    /// At pi, a matt surface that faces the sun shows its own colour. 0 puts the sun out.
    float intensity = 2.6F;
};

/// The light that comes from all around, and what shows behind the objects.
struct Sky {
    /// The built-in sky, which `Scene::set_environment` replaces.
    Color zenith = Color::hex(0x6f9fe0);
    Color horizon = Color::hex(0xd9e4ee);
    Color ground = Color::hex(0x8f8a84);
    /// Scales the light that the sky casts, and not its picture.
    float intensity = 0.7F;
    /// A plain colour to show in place of the sky. Its alpha reaches the target only with post effects off.
    std::optional<Color> background{};

    /// The same light from every side.
    static Sky uniform(Color color, float intensity = 1) { return {color, color, color, intensity}; }
};

struct Fog {
    /// How far away half of a surface's light is lost, in metres beyond `start`. Empty for clear air.
    std::optional<float> half_distance{};
    float start = 0;
    /// The sky's horizon if empty.
    std::optional<Color> color{};
};

/// A light that casts no shadow.
struct Light {
    LightKind kind = LightKind::point;
    glm::dvec3 position{0};
    /// The way that a spot or directional light shines.
    glm::vec3 direction{0, -1, 0};
    Color color = colors::white;
    /// In the sun's units, at a distance of 1 m.
    float intensity = 20;
    /// Where it has faded to nothing, in metres. If empty, where it is too dim to see.
    std::optional<float> range{};
    /// A spot fades between these angles from its axis.
    float inner_angle = 0;
    float outer_angle = std::numbers::pi_v<float> / 4;
};

}  // namespace sheaf
