// 300 coloured lights drift through a hall of pillars at night. Each pixel pays only for those that reach it.

#include <cmath>
#include <vector>

#include <sheaf/sheaf.hpp>

int main() {
    sheaf::Window window({.title = "Lights", .size = {960, 540}});
    sheaf::Scene scene(window.device());
    scene.sun().intensity = 0;
    scene.sky() = sheaf::Sky::uniform(sheaf::Color::hex(0x0c1020));
    scene.fog() = {.half_distance = 18, .start = 14};

    scene.add(scene.load(sheaf::plane_mesh(), {.roughness = 0.35F}), {.scale = glm::vec3(400)});
    for (int row = -6; row <= 4; ++row) {
        for (int column = -6; column <= 6; ++column) {
            const glm::dvec3 foot{column * 4, 0, row * 4};
            scene.add(scene.cube(), {.position = foot, .scale = {1.2, 0.6, 1.2}});
            scene.add(scene.cylinder(), {.position = foot, .scale = {0.8, 5, 0.8}});
            scene.add(scene.sphere(), {.position = foot + glm::dvec3(0, 2.8, 0), .scale = glm::vec3(0.7F)});
        }
    }

    std::vector<sheaf::LightId> lights;
    lights.reserve(300);
    for (float n = 0; lights.size() < 300; n += 0.9F) {
        lights.push_back(scene.add({.color = sheaf::Color::hsv(n, 0.8F, 1), .intensity = 1.6F, .range = 3.5F}));
    }
    const sheaf::Model bulb = scene.load(sheaf::sphere_mesh(12), {.unlit = true});

    sheaf::View view(sheaf::Camera::look_at({6, 7, 19}, {0, 0, 6}), {.post = {.bloom = 0.1F}});
    while (auto frame = window.next_frame()) {
        for (int i = 0; i < std::ssize(lights); ++i) {
            const double angle = i * 2.39996 + window.seconds() * (i % 2 == 0 ? 0.06 : -0.04);
            const double radius = 1.4 * std::sqrt(i + 1);
            sheaf::Light& light = scene.light(lights[i]);
            light.position = {std::cos(angle) * radius, 0.9 + 0.3 * std::sin(angle * 9), std::sin(angle) * radius};
            scene.draw(bulb, {.position = light.position, .scale = glm::vec3(0.14F)}, {.color = light.color});
        }
        scene.render(frame->target(), view);
    }
}
