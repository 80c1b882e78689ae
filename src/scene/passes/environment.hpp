#pragma once

#include <sheaf/assets/hdr_image.hpp>

#include "scene/programs.hpp"

namespace sheaf::scene {

/// A picture of the surroundings, made ready to light a scene.
struct Environment {
    /// Throws `Error` if the image's pixels do not match its size.
    Environment(gl::Context& context, const HdrImage& image);

    gl::Texture panorama;
    /// A cube map whose levels are ever rougher reflections.
    gl::Texture reflections;
    /// As `LightingBlock::irradiance`.
    std::array<glm::vec4, 9> irradiance{};
};

}  // namespace sheaf::scene
