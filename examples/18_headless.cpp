// Draws with no window or display, and saves the picture.

#include <sheaf/sheaf.hpp>

int main() {
    const sheaf::Headless headless({.size = {640, 360}});
    sheaf::Scene scene(headless.device());
    scene.add(scene.plane(), {.position = {0, -0.5, 0}, .scale = glm::vec3(8)});
    scene.add(scene.cylinder(), {}, {.color = sheaf::colors::orange});

    sheaf::View view(sheaf::Camera::look_at({-1, 1.2, 2}, {0, 0, 0}));
    scene.render(headless.next_frame().target(), view);
    sheaf::write_png("headless.png", headless.target().read());
}
