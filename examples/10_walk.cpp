// A first-person walk among 10,000 pillars, which are instanced and culled with no help. Esc ends it.

#include <algorithm>

#include <sheaf/sheaf.hpp>

int main() {
    using sheaf::Key;
    sheaf::Window window({.title = "Walk"});
    sheaf::Scene scene(window.device());
    const sheaf::Input& input = window.input();

    scene.add(scene.plane(), {.scale = glm::vec3(1000)}, {.color = sheaf::Color::hex(0x8aa66b)});
    for (int i = 0; i < 10'000; ++i) {
        const glm::ivec2 cell{i % 100 - 50, i / 100 - 50};
        scene.add(scene.cube(), {.position = {cell.x * 6 + 3, 0, cell.y * 6}, .scale = {2, 4 + i * 7 % 11, 2}},
                  {.color = sheaf::Color::hsv(static_cast<float>(i), 0.3F, 0.9F)});
    }

    sheaf::View view({.position = {0, 1.7, 0}});
    glm::vec2 gaze{0};
    window.capture_cursor(true);
    while (auto frame = window.next_frame()) {
        if (input.pressed(Key::escape)) window.close();
        gaze -= input.mouse_delta * 0.003F;
        gaze.y = std::clamp(gaze.y, -1.5F, 1.5F);
        const glm::vec3 step{input.axis(Key::a, Key::d), 0, input.axis(Key::w, Key::s)};
        view.camera.position += sheaf::turn(gaze.x) * step * 6.0F * frame->delta_seconds();
        view.camera.rotation = sheaf::turn(gaze.x) * sheaf::turn(gaze.y, {1, 0, 0});
        scene.render(frame->target(), view);
    }
}
