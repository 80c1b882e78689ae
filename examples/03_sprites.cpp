// 10,000 sprites from eight textures, one call each. Sheaf makes them one draw.

#include <cmath>

#include <sheaf/sheaf.hpp>

int main() {
    sheaf::Window window({.title = "Sprites"});
    sheaf::Canvas canvas(window.device());

    // From a file, this would be window.device().load(sheaf::read_image("coin.png")).
    std::array<sheaf::Texture, 8> textures{};
    float hue = 0;
    for (sheaf::Texture& texture : textures) {
        texture = window.device().load(sheaf::Image::filled({6, 6}, sheaf::Color::hsv(hue += 0.78F, 0.6F, 1)));
    }

    while (auto frame = window.next_frame()) {
        const glm::vec2 middle = frame->target().logical_size() / 2.0F;
        for (int i = 0; i < 10'000; ++i) {
            const auto angle = static_cast<float>(i * 2.39996 + window.seconds() * 0.2);
            const glm::vec2 offset =
                glm::vec2(std::cos(angle), std::sin(angle)) * std::sqrt(static_cast<float>(i)) * 6.0F;
            canvas.sprite(textures[i % 8], middle + offset, {.turn = angle, .origin = sheaf::centered});
        }
        const sheaf::Counters& counters = window.device().profiler().latest().counters;
        canvas.text("draw calls: " + std::to_string(counters.draw_calls), {16, 16}, {.size = 24, .outline = 3});
        canvas.render(frame->target());
    }
}
