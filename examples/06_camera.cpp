// Balloons drift between trees, sorted by where they stand, over ground that is recorded once.
// Drag to look around, and turn the wheel to zoom.

#include <cmath>

#include <sheaf/sheaf.hpp>

namespace {

/// Spreads points evenly over a disc.
glm::vec2 spot(int number, float spacing, float turn = 0) {
    const auto n = static_cast<float>(number);
    return glm::vec2(std::cos(n * 2.39996F + turn), std::sin(n * 2.39996F + turn)) * std::sqrt(n) * spacing;
}

void tree(sheaf::Canvas& canvas, glm::vec2 foot, float hue) {
    canvas.layer(1, foot.y);
    canvas.rect({foot - glm::vec2(4, 30), {8, 30}}, {.fill = sheaf::Color::hex(0x6b4a32), .radius = 3});
    canvas.circle(
        foot - glm::vec2(0, 50), 28,
        {.fill = sheaf::Color::hsv(hue, 0.6F, 0.7F), .gradient = {{sheaf::Color::hsv(hue + 0.6F, 0.7F, 0.35F)}}});
}

void balloon(sheaf::Canvas& canvas, glm::vec2 foot, float hue) {
    canvas.layer(0);
    canvas.rect({foot - glm::vec2(7, 2), {14, 5}}, {.fill = sheaf::colors::black.with_alpha(60), .radius = 3});
    canvas.layer(1, foot.y);
    canvas.line(foot - glm::vec2(0, 6), foot - glm::vec2(0, 24));
    canvas.circle(foot - glm::vec2(0, 32), 9, sheaf::Color::hsv(hue, 0.6F, 1));
}

}  // namespace

int main() {
    sheaf::Window window({.title = "Camera"});
    sheaf::Canvas canvas(window.device());

    const sheaf::Batch ground = canvas.record([&] {
        for (int row = -50; row < 50; ++row) {
            for (int column = -50; column < 50; ++column) {
                const sheaf::Color grass = sheaf::Color::hex((row + column) % 2 == 0 ? 0x8fbf6a : 0x87b763);
                canvas.quad({column * 48, row * 48}, {48, 48}, grass);
            }
        }
    });

    sheaf::Camera2D camera;
    while (auto frame = window.next_frame()) {
        const sheaf::Input& input = window.input();
        if (input.down(sheaf::MouseButton::left)) camera.center -= input.mouse_delta / camera.zoom;
        camera.zoom *= std::pow(1.2F, input.wheel.y);

        canvas.look(camera, frame->target());
        canvas.draw(ground);
        const auto turn = static_cast<float>(window.seconds() / 20);
        for (int i = 0; i < 200; ++i) tree(canvas, spot(i, 70), 1.3F + 0.15F * static_cast<float>(i % 5));
        for (int i = 0; i < 400; ++i) balloon(canvas, spot(i, 45, turn + 1), static_cast<float>(i));
        canvas.render(frame->target());
    }
}
