#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include <sheaf/gl/device.hpp>
#include <sheaf/platform/input.hpp>

namespace sheaf {

struct WindowOptions {
    std::string title = "Sheaf";
    /// In logical pixels.
    glm::ivec2 size{1280, 720};
    /// Empty keeps the picture of the frame before.
    std::optional<Color> clear_color = colors::black;
    bool vsync = true;
    /// The most frames a second.
    std::optional<double> frame_cap{};
    bool fullscreen = false;
    bool resizable = true;
    DriverLog driver_log{};
};

/// A window with a device of its own. Make and use every window on the program's main thread.
/// With `SHEAF_SNAPSHOT=FILE.png` in the environment, each frame counts as a second, and it saves the third and closes.
class Window {
public:
    /// Throws `GraphicsError` if there is no display or no OpenGL 4.5.
    explicit Window(const WindowOptions& options = {});
    Window(Window&& other) noexcept;
    Window& operator=(Window&& other) noexcept;
    ~Window();

    const Device& device() const;

    /// What the window shows as each frame ends. `next_frame` keeps it at the window's size.
    const Target& target() const;

    /// Takes in the user's input and begins a frame; nothing once the window has been closed.
    [[nodiscard]] std::optional<Frame> next_frame();

    /// It changes only in `next_frame`.
    const Input& input() const;

    /// The seconds from the window's opening to the start of this frame.
    double seconds() const;

    /// Makes `next_frame` return nothing, as the close button does.
    void close();

    void set_title(const std::string& title);
    void set_size(glm::ivec2 logical_size);
    void set_clear_color(std::optional<Color> color);
    void set_vsync(bool on);
    void set_frame_cap(std::optional<double> frames_per_second);

    /// Fills the monitor that the window is on, without changing that monitor's mode.
    void set_fullscreen(bool on);
    bool fullscreen() const;

    /// Hides the cursor and keeps it in the window, for looking around with `Input::mouse_delta`.
    void capture_cursor(bool on);
    bool cursor_captured() const;

    /// Saves this frame as a PNG once it is complete: the next call of `next_frame` writes it, or throws `Error`.
    void screenshot(const std::filesystem::path& path);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace sheaf
