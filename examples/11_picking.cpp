// Between the screen and the world: the object under the mouse, the mouse's ray, and a label that follows a point.

#include <sheaf/sheaf.hpp>

int main() {
    sheaf::Window window({.title = "Picking"});
    sheaf::Scene scene(window.device());
    sheaf::Canvas canvas(window.device());

    for (int i = -3; i <= 3; ++i) scene.add(scene.cube(), {.position = {i * 2, 0.5, 0}});
    sheaf::View view(sheaf::Camera::look_at({0, 5, 8}, {0, 0, 0}));

    std::optional<sheaf::Probe> pick;
    sheaf::Object hovered;
    while (auto frame = window.next_frame()) {
        const sheaf::Target& target = frame->target();
        const glm::vec2 mouse = window.input().mouse;

        // The answer to a pick comes a frame or two later, and nothing waits for it.
        if (pick && pick->ready()) {
            if (hovered) scene.set_look(hovered, {});
            hovered = pick->hit().value_or(sheaf::Hit{}).object;
            if (hovered) scene.set_look(hovered, {.color = sheaf::colors::orange});
            pick.reset();
        }
        if (!pick) pick = scene.pick(target, view, mouse);

        const sheaf::Ray ray = view.camera.ray(mouse, target.logical_size());
        if (const auto distance = sheaf::Bounds{{-20, 0, -20}, {20, 0, 20}}.hit(ray)) {
            scene.draw(scene.sphere(), {.position = ray.at(*distance), .scale = glm::vec3(0.3F)},
                       {.color = sheaf::colors::red});
        }
        scene.render(target, view);

        if (hovered) {
            const glm::dvec3 above = scene.transform(hovered).position + glm::dvec3(0, 1.2, 0);
            if (const auto place = view.camera.to_screen(above, target.logical_size())) {
                canvas.text("this one", *place, {.size = 20, .origin = sheaf::centered, .outline = 2});
            }
        }
        canvas.render(target);
    }
}
