#pragma once

#include <optional>

#include <GLFW/glfw3.h>

#include <sheaf/platform/input.hpp>

namespace sheaf::platform {

/// Gathers one window's events between its frames. They may arrive while another window polls.
class InputCollector {
public:
    explicit InputCollector(GLFWwindow* window);
    ~InputCollector();
    InputCollector(const InputCollector&) = delete;
    InputCollector& operator=(const InputCollector&) = delete;

    /// Makes everything since the last call the `current` input.
    void begin_frame();

    const Input& current() const { return current_; }

    /// The cursor's next position is a jump, and no movement of the mouse.
    void forget_cursor() { cursor_.reset(); }

private:
    static InputCollector& of(GLFWwindow* window);
    void move_cursor(glm::dvec2 position);

    GLFWwindow* window_;
    Input current_;
    Input pending_;  ///< its mouse is in the window system's units
    std::optional<glm::dvec2> cursor_;
};

/// Takes in a gamepad's state; null if it is not connected.
void update_gamepad(Gamepad& gamepad, const GLFWgamepadstate* state);

}  // namespace sheaf::platform
