// Text in several scripts, with wrapping, an outline, styled spans and an inline picture. The wheel zooms.

#include <array>
#include <cmath>

#include <sheaf/sheaf.hpp>

int main() {
    sheaf::Window window({.title = "Text", .size = {800, 450}, .clear_color = sheaf::Color::hex(0x27405c)});
    sheaf::Canvas canvas(window.device());
    const sheaf::Texture coin = window.device().load(sheaf::Image::filled({16, 16}, sheaf::colors::yellow));

    const std::array<sheaf::StyledSpan, 4> offer{{{.text = "A sword for "},
                                                  {.text = "250 ", .color = sheaf::colors::yellow, .size = 40},
                                                  {.picture = coin},
                                                  {.text = ", today only"}}};
    float zoom = 1;
    while (auto frame = window.next_frame()) {
        zoom *= std::pow(1.1F, window.input().wheel.y);
        canvas.look({.center = {400, 225}, .zoom = zoom}, frame->target());

        canvas.text("Sharp at any zoom", {400, 60}, {.size = 56, .origin = sheaf::centered, .outline = 4});
        canvas.text("Hello, Γειά σου, Привет, שלום, مرحبا 👋", {40, 130}, {.size = 28});
        canvas.text(offer, {40, 190}, {.size = 28});

        const float width = 400 + 200 * static_cast<float>(std::sin(window.seconds()));
        canvas.rect({{40, 270}, {width, 150}}, sheaf::colors::black.with_alpha(80));
        canvas.text("This paragraph is broken into lines that fit its box, and each line is centred within it.",
                    {40, 280}, {.size = 20, .wrap_width = width, .align = sheaf::TextAlign::center});
        canvas.render(frame->target());
    }
}
