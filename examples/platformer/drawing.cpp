#include <algorithm>
#include <cmath>

#include "game.hpp"

namespace platformer {
namespace {

constexpr glm::vec2 on_its_feet{0.5F, 1};
constexpr sheaf::Tile coin_tile{5};

}  // namespace

void Game::draw(sheaf::Canvas& canvas, const sheaf::Target& target) {
    const glm::vec2 middle = screen / 2.0F;
    const glm::vec2 farthest = glm::max(level_.map().bounds().end() - middle, middle);
    const glm::vec2 center = glm::clamp(glm::round(hero_.feet), middle, farthest);

    canvas.look({.center = middle, .fit = screen, .pixel_perfect = true}, target);
    canvas.clip({{0, 0}, screen});
    draw_backdrop(canvas, center.x);

    canvas.push();
    canvas.translate(middle - center);
    level_.draw(canvas, target, {.time_s = time_s_});
    draw_actors(canvas);
    particles_.draw(canvas);
    canvas.pop();

    draw_hud(canvas);
    canvas.render(target);
}

void Game::draw_backdrop(sheaf::Canvas& canvas, double scroll) const {
    canvas.rect({{0, 0}, screen}, {.fill = level_.map().background, .gradient = {{sheaf::Color::hex(0xfdf0d5)}}});
    const auto hills = [&](double parallax, double top, std::uint32_t rgb) {
        for (int x = 0; x < static_cast<int>(screen.x); x += 2) {
            const double along = (x + scroll * parallax) / 45 + top;
            const double y = std::round(top + 16 * std::sin(along) + 7 * std::sin(2.3 * along));
            canvas.quad({x, y}, {2, screen.y - y}, sheaf::Color::hex(rgb));
        }
    };
    hills(0.15, 110, 0x8fb8d4);
    hills(0.35, 145, 0x7fb9a6);
}

void Game::draw_actors(sheaf::Canvas& canvas) const {
    for (const Slime& slime : slimes_) {
        canvas.sprite(sprites_.at("slime", time_s_), slime.feet, {.origin = on_its_feet, .flip = {slime.speed > 0}});
    }
    const char* on_ground = std::abs(hero_.velocity.x) > 10 ? "run" : "stand";
    canvas.sprite(sprites_.at(hero_.grounded ? on_ground : "jump", time_s_), glm::round(hero_.feet),
                  {.origin = on_its_feet, .flip = {hero_.faces_left}});
}

void Game::draw_hud(sheaf::Canvas& canvas) const {
    for (int i = 0; i < 3; ++i) {
        canvas.sprite(sprites_["heart"], {4 + 12 * i, 1},
                      {.tint = i < hearts_ ? sheaf::colors::white : sheaf::colors::black.with_alpha(70)});
    }
    const sheaf::TextStyle figures{.size = 11, .outline = 1, .outline_color = sheaf::Color::hex(0x2b2033)};
    canvas.sprite(level_.texture(coin_tile), {52, 5});
    canvas.text(std::to_string(coins_), {69, 6}, figures);
    canvas.text(std::to_string(static_cast<int>(time_s_)) + " s", {screen.x - 36, 6}, figures);
}

}  // namespace platformer
