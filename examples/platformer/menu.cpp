#include "menu.hpp"

#include "game.hpp"

namespace platformer {

std::optional<Menu::Item> Menu::update(const sheaf::Input& input) {
    using Button = sheaf::GamepadButton;
    const sheaf::Gamepad& pad = input.gamepads[0];
    if (input.pressed(sheaf::Key::down) || pad.pressed(Button::down)) ++selected;
    if (input.pressed(sheaf::Key::up) || pad.pressed(Button::up)) selected += items.size() - 1;
    selected %= items.size();
    if (input.pressed(sheaf::Key::enter) || pad.pressed(Button::a)) return items[selected];
    return std::nullopt;
}

void Menu::draw(sheaf::Canvas& canvas, const sheaf::Target& target) const {
    constexpr sheaf::Color ink = sheaf::Color::hex(0x2b2033);
    canvas.look({.fit = screen}, target);
    canvas.text(title, {0, -58}, {.size = 30, .origin = sheaf::centered, .outline = 2, .outline_color = ink});
    float y = -24;
    for (const Item& item : items) {
        const sheaf::Color fill = &item == &items[selected] ? sheaf::Color::hex(0xf28c38) : ink.with_alpha(170);
        canvas.rect({{-55, y}, {110, 22}}, {.fill = fill, .radius = 6, .outline = 1});
        canvas.text(item.label, {0, y + 11}, {.size = 12, .origin = sheaf::centered});
        y += 28;
    }
    canvas.text("Arrows run, Space jumps, Esc pauses", {0, 96}, {.size = 9, .origin = sheaf::centered, .outline = 1});
    canvas.render(target);
}

}  // namespace platformer
