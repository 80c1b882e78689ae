#pragma once

#include <array>
#include <bitset>
#include <filesystem>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

namespace sheaf {

/// A place on the keyboard, named after what a US layout has there. For what was typed, see `Input::text`.
// clang-format off
enum class Key {  // NOLINT(readability-enum-initial-value): the values are GLFW's, which come in runs
    space = ' ', apostrophe = '\'', comma = ',', minus, period, slash,
    digit_0, digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9,
    semicolon = ';', equal = '=',
    a = 'A', b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    left_bracket, backslash, right_bracket, grave = '`',
    escape = 256, enter, tab, backspace, insert, del, right, left, down, up, page_up, page_down, home, end,
    caps_lock = 280, scroll_lock, num_lock, print_screen, pause,
    f1 = 290, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    pad_0 = 320, pad_1, pad_2, pad_3, pad_4, pad_5, pad_6, pad_7, pad_8, pad_9,
    pad_decimal, pad_divide, pad_multiply, pad_subtract, pad_add, pad_enter, pad_equal,
    left_shift = 340, left_control, left_alt, left_super, right_shift, right_control, right_alt, right_super, menu,
};

enum class MouseButton { left, right, middle, back, forward };

/// Named as on an Xbox pad.
enum class GamepadButton {
    a, b, x, y, left_bumper, right_bumper, back, start, guide, left_stick, right_stick, up, right, down, left,
};
// clang-format on

/// The state of every button of one kind, up to `Last`. A tap within one frame counts as both pressed and released.
template <auto Last>
class Buttons {
public:
    using Button = decltype(Last);

    bool down(Button button) const { return down_[index(button)]; }

    /// Whether it went down since the frame before.
    bool pressed(Button button) const { return pressed_[index(button)]; }
    bool released(Button button) const { return released_[index(button)]; }

    /// Whether it was pressed, or repeated by being held, as an arrow key does in a text box.
    bool repeated(Button button) const { return repeated_[index(button)]; }

    /// Notes an event; a button that is down already repeats. Those beyond `Last` are ignored.
    void set(Button button, bool is_down) {
        const std::size_t i = index(button);
        if (i >= down_.size()) return;
        if (is_down != down_[i]) (is_down ? pressed_ : released_).set(i);
        if (is_down) repeated_.set(i);
        down_[i] = is_down;
    }

    /// Forgets what happened, and keeps what is down.
    void begin_frame() { pressed_ = released_ = repeated_ = {}; }

private:
    static constexpr std::size_t index(Button button) { return static_cast<std::size_t>(button); }

    std::bitset<static_cast<std::size_t>(Last) + 1> down_, pressed_, released_, repeated_;
};

/// One that is not connected is at rest.
struct Gamepad : Buttons<GamepadButton::left> {
    bool connected = false;
    /// Within the unit circle, y down, and exactly zero near the middle.
    glm::vec2 left_stick{0};
    glm::vec2 right_stick{0};
    /// From 0 to 1.
    float left_trigger = 0;
    float right_trigger = 0;
};

/// What the user did in one window, as of the start of a frame.
struct Input {
    Buttons<Key::menu> keys{};
    Buttons<MouseButton::forward> mouse_buttons{};
    /// In logical pixels from the top left.
    glm::vec2 mouse{0};
    /// How far the mouse moved since the frame before, even while the cursor is captured.
    glm::vec2 mouse_delta{0};
    /// In notches since the frame before; y is positive away from the user.
    glm::vec2 wheel{0};
    /// What was typed since the frame before, in UTF-8.
    std::string text{};
    std::vector<std::filesystem::path> dropped_files{};
    std::array<Gamepad, 4> gamepads{};

    bool down(Key key) const { return keys.down(key); }
    bool pressed(Key key) const { return keys.pressed(key); }
    bool released(Key key) const { return keys.released(key); }
    bool down(MouseButton button) const { return mouse_buttons.down(button); }
    bool pressed(MouseButton button) const { return mouse_buttons.pressed(button); }
    bool released(MouseButton button) const { return mouse_buttons.released(button); }

    /// -1, 0 or 1, from two keys that work against each other.
    float axis(Key negative, Key positive) const { return (down(positive) ? 1.0F : 0) - (down(negative) ? 1.0F : 0); }
};

}  // namespace sheaf
