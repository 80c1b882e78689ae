// A platformer on a Tiled map. It tells what happens on standard output.
//
//     platformer [LEVEL.tmx]         plays
//     platformer --paint TILES.png   writes the tile set that the level uses

#include <iostream>

#include <sheaf/assets/image_file.hpp>
#include <sheaf/canvas/effects.hpp>
#include <sheaf/core/error.hpp>
#include <sheaf/platform/window.hpp>

#include "art.hpp"
#include "game.hpp"
#include "menu.hpp"

namespace platformer {
namespace {

Controls controls_of(const sheaf::Input& input) {
    const sheaf::Gamepad& pad = input.gamepads[0];
    return {.run = glm::clamp(input.axis(sheaf::Key::left, sheaf::Key::right) + pad.left_stick.x, -1.0F, 1.0F),
            .jump = input.down(sheaf::Key::space) || pad.down(sheaf::GamepadButton::a)};
}

void run(const sheaf::TileMap& map) {
    sheaf::Window window({.title = "Fox Run", .size = 2.0F * screen});
    sheaf::Canvas canvas(window.device());
    sheaf::Effects effects(window.device());
    const sheaf::SheetTextures sprites(window.device(), paint_sprites(), sheaf::Filter::nearest);
    const sheaf::Input& input = window.input();

    Game game(window.device(), map, sprites);
    const Menu::Item play{"Play", [] {}};
    const Menu::Item again{"Start again", [&] { game = Game(window.device(), map, sprites); }};
    const Menu::Item quit{"Quit", [&] { window.close(); }};
    std::optional<Menu> menu = Menu{"Fox Run", {play, quit}};

    while (auto frame = window.next_frame()) {
        if (menu) {
            if (const auto item = menu->update(input)) {
                item->choose();
                menu.reset();
            }
        } else if (game.result() != Result::undecided) {
            const std::string praise = "Home with " + std::to_string(game.coins()) + " coins";
            menu = Menu{game.result() == Result::won ? praise : "Out of hearts", {again, quit}};
        } else if (input.pressed(sheaf::Key::escape) || input.gamepads[0].pressed(sheaf::GamepadButton::start)) {
            menu = Menu{"Paused", {play, again, quit}};
        } else {
            game.play(controls_of(input), frame->delta_seconds());
        }

        game.draw(canvas, frame->target());
        if (menu) {
            effects.blur(frame->target(), 1.5F);
            menu->draw(canvas, frame->target());
        }
    }
}

}  // namespace
}  // namespace platformer

int main(int argc, char** argv) try {
    std::cout << std::unitbuf;
    if (argc == 3 && std::string_view(argv[1]) == "--paint") {
        sheaf::write_png(argv[2], platformer::paint_tiles());
    } else {
        platformer::run(sheaf::read_tile_map(argc > 1 ? argv[1] : PLATFORMER_LEVEL));
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
