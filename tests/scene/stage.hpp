#pragma once

#include <functional>

#include <sheaf/model/shapes.hpp>
#include <sheaf/scene/scene.hpp>
#include <sheaf/verify/verify.hpp>

#include "support/gpu.hpp"

namespace sheaf::testing {

/// A scene on its own device, seen from 10 m along +z with the basic settings, against black. It is lit evenly from
/// all sides and has no sun, so a surface shows its own colour.
struct Stage {
    explicit Stage(glm::ivec2 size = {64, 64});

    Switches& switches() const { return headless.device().switches(); }

    /// Draws a frame, calling `during` first, and returns what it cost.
    Counters count(const std::function<void()>& during = {});
    Image picture(const std::function<void()>& during = {});

    /// The pixel of a new picture that a point of the world falls in.
    Color color_at(glm::dvec3 point);
    Color color_in(const Image& image, glm::dvec3 point) const;

    Object cube(glm::dvec3 position, Color color = colors::white, glm::vec3 scale = glm::vec3(1));

    /// A square of `side` metres that faces +z.
    Object sheet(glm::dvec3 position, float side, const Material& material = {}, MaterialShader shader = {});

    Headless headless;
    Scene scene{headless.device()};
    View view{Camera::look_at({0, 0, 10}, {0, 0, 0}), ViewSettings::basic()};
};

/// Prepares a stage, and returns what to do on it before each frame.
using Script = std::function<std::function<void(int frame)>(Stage&)>;

/// Runs a script on a stage with `fast` and on one with the plain switches, and compares them.
VerifyReport verify_script(const Script& script, const VerifyOptions& options, const Switches& fast = {});

/// Streets of boxes and spheres on a grid of 10 m, in the quarter of the world where x > 0 and z < 0.
void build_town(Stage& stage, int blocks_each_way);

std::shared_ptr<const Image> shared_image(glm::ivec2 size, std::vector<Color> pixels);
std::size_t pixels_like(const Image& image, Color color, int tolerance = 2);

}  // namespace sheaf::testing
