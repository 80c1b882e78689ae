#include "stage.hpp"

#include <algorithm>
#include <random>

namespace sheaf::testing {

Stage::Stage(glm::ivec2 size) : headless(checked_headless(size)) {
    scene.sun().intensity = 0;
    scene.sky() = Sky::uniform(colors::white);
    scene.sky().background = colors::black;
}

Counters Stage::count(const std::function<void()>& during) {
    const auto draw = [&](const Target& target) {
        if (during) during();
        scene.render(target, view);
    };
    return profile_of(headless, draw).counters;
}

Image Stage::picture(const std::function<void()>& during) {
    count(during);
    return headless.target().read();
}

Color Stage::color_at(glm::dvec3 point) {
    return color_in(picture(), point);
}

Color Stage::color_in(const Image& image, glm::dvec3 point) const {
    const glm::ivec2 pixel = view.camera.to_screen(point, image.size).value();
    if (!PixelRect{.size = image.size}.contains(pixel)) throw std::out_of_range("the point is off the screen");
    return image.at(pixel.x, pixel.y);
}

Object Stage::cube(glm::dvec3 position, Color color, glm::vec3 scale) {
    return scene.add(scene.cube(), {.position = position, .scale = scale}, {.color = color});
}

Object Stage::sheet(glm::dvec3 position, float side, const Material& material, MaterialShader shader) {
    return scene.add(scene.plane(), {position, turn(glm::half_pi<float>(), {1, 0, 0}), glm::vec3(side)},
                     {.material = scene.create_material(material, shader)});
}

VerifyReport verify_script(const Script& script, const VerifyOptions& options, const Switches& fast) {
    Stage fast_stage;
    Stage plain_stage;
    fast_stage.switches() = fast;
    const auto specimen_of = [&](Stage& stage) {
        return Specimen{stage.headless.device(),
                        [&stage, step = script(stage)](const Target& target, int frame) {
                            if (step) step(frame);
                            stage.scene.render(target, stage.view);
                        },
                        [&stage](const Target& target) { return object_map(stage.scene.probe(target, stage.view)); }};
    };
    return verify(specimen_of(fast_stage), specimen_of(plain_stage), options);
}

void build_town(Stage& stage, int blocks_each_way) {
    std::mt19937 random(5);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const Model ball = stage.scene.load(sphere_mesh(8));
    for (int block = 0; block < blocks_each_way * blocks_each_way; ++block) {
        const glm::dvec3 corner = glm::ivec3(block % blocks_each_way, 0, -(block / blocks_each_way)) * 10;
        const glm::vec3 size{between(6, 8), between(6, 14), between(6, 8)};
        stage.cube(corner + glm::dvec3(5, size.y / 2, -5), Color::hsv(between(0, 6), 0.6F, 0.9F), size);
        for (int i = 0; i < 3; ++i) {
            stage.scene.add(ball, {.position = corner + glm::dvec3(between(0, 10), 0.5, -0.5)},
                            {.color = Color::hsv(between(0, 6), 1, 1)});
        }
    }
}

std::shared_ptr<const Image> shared_image(glm::ivec2 size, std::vector<Color> pixels) {
    return std::make_shared<Image>(Image{size, std::move(pixels)});
}

std::size_t pixels_like(const Image& image, Color color, int tolerance) {
    return std::ranges::count_if(image.pixels, [&](Color pixel) { return within(pixel, color, tolerance); });
}

}  // namespace sheaf::testing
