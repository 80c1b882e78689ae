// Keys, text, the mouse and a gamepad.

#include <algorithm>

#include <sheaf/sheaf.hpp>

int main() {
    using sheaf::Key;
    sheaf::Window window({.title = "Input", .size = {800, 450}});
    sheaf::Canvas canvas(window.device());
    const sheaf::Input& input = window.input();

    glm::vec2 position{400, 225};
    float radius = 30;
    std::string typed;
    while (auto frame = window.next_frame()) {
        const glm::vec2 arrows{input.axis(Key::left, Key::right), input.axis(Key::up, Key::down)};
        position += (arrows + input.gamepads[0].left_stick) * 300.0F * frame->delta_seconds();
        if (input.down(sheaf::MouseButton::left)) position = input.mouse;
        radius = std::clamp(radius + input.wheel.y * 4, 4.0F, 200.0F);
        typed += input.text;
        if (input.pressed(Key::enter)) typed.clear();

        if (input.pressed(Key::f11)) window.set_fullscreen(!window.fullscreen());
        if (input.pressed(Key::f12)) window.screenshot("input.png");
        if (input.pressed(Key::escape)) window.close();

        canvas.circle(position, radius, sheaf::colors::sky);
        canvas.text("Arrows, a stick or a click move it. The wheel sizes it. Type: " + typed, {16, 16});
        canvas.render(frame->target());
    }
}
