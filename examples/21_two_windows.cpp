// Two windows, each with a device of its own: a plan in 2D, where a click moves the ball, and the same place in 3D.

#include <sheaf/sheaf.hpp>

int main() {
    constexpr float pixels_per_metre = 30;
    constexpr sheaf::Color lawn = sheaf::Color::hex(0x5d8a4e);
    constexpr std::array<glm::vec2, 4> posts{{{-3, -2}, {3, -2}, {-3, 2}, {3, 2}}};

    sheaf::Window world({.title = "World", .size = {720, 400}});
    sheaf::Scene scene(world.device());
    scene.add(scene.plane(), {.scale = {12, 1, 8}}, {.color = lawn});
    for (const glm::vec2 post : posts) scene.add(scene.cube(), {.position = {post.x, 1, post.y}, .scale = {1, 2, 1}});
    sheaf::View view(sheaf::Camera::look_at({0, 5, 8}, {0, 0, 0}));

    // Only one window waits for the screen, or each would wait in turn.
    sheaf::Window plan({.title = "Plan", .size = {360, 240}, .clear_color = lawn, .vsync = false});
    sheaf::Canvas canvas(plan.device());
    const sheaf::Camera2D above{.zoom = pixels_per_metre};

    glm::dvec2 ball{0};
    while (true) {
        const auto world_frame = world.next_frame();
        const auto plan_frame = plan.next_frame();
        if (!world_frame || !plan_frame) break;
        if (plan.input().pressed(sheaf::MouseButton::left)) ball = above.to_world(plan.input().mouse, plan.target());

        scene.draw(scene.sphere(), {.position = {ball.x, 0.5, ball.y}}, {.color = sheaf::colors::orange});
        scene.render(world.target(), view);

        canvas.look(above, plan.target());
        for (const glm::vec2 post : posts) canvas.rect({post - 0.5F, {1, 1}}, sheaf::colors::white);
        canvas.circle(ball, 0.5F, sheaf::colors::orange);
        canvas.render(plan.target());
    }
}
