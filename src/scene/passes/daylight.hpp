#pragma once

#include "scene/content/content.hpp"
#include "scene/passes/environment.hpp"
#include "scene/passes/lighting_block.hpp"

namespace sheaf::scene {

/// The sun, sky and fog: their light, and the sky's picture.
class Daylight {
public:
    explicit Daylight(Content& content) : content_(content) {}

    void set_environment(const HdrImage& image);
    bool has_environment() const { return environment_.has_value(); }

    /// Binds the environment, and returns a block with everything but the shadows and the other lights.
    LightingBlock bind() const;

    /// What the framebuffer is cleared to, where that serves for the sky.
    std::optional<glm::vec4> clear_color(const LightingFeatures& features) const;

    /// Fills the pixels that nothing has been drawn in, unless the clear has.
    void draw_sky(const Camera& camera, glm::ivec2 size, const LightingFeatures& features);

private:
    Content& content_;
    std::optional<Environment> environment_;
    ProgramVariants<LightingFeatures> sky_{"screen.vert.glsl", "sky.frag.glsl"};
    LazyProgram background_ = LazyProgram::draw("screen.vert.glsl", "background.frag.glsl", define_if(true, "HDR"));
};

}  // namespace sheaf::scene
