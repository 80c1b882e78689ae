// A window with a shape and a line of text.

#include <sheaf/sheaf.hpp>

int main() {
    sheaf::Window window({.title = "Hello", .size = {800, 450}, .clear_color = sheaf::Color::hex(0x20304a)});
    sheaf::Canvas canvas(window.device());

    while (auto frame = window.next_frame()) {
        const glm::vec2 middle = frame->target().logical_size() / 2.0F;
        canvas.circle(middle, 140, sheaf::colors::orange);
        canvas.text("Hello, Sheaf", middle, {.size = 36, .color = sheaf::colors::black, .origin = sheaf::centered});
        canvas.render(frame->target());
    }
}
