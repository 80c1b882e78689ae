// Uses the canvas alone. With no context to attach to, it prints why it cannot draw.

#include <iostream>

#include <sheaf/canvas/canvas.hpp>
#include <sheaf/core/error.hpp>

int main() try {
    const sheaf::Device device = sheaf::Device::attach();
    sheaf::Canvas canvas(device);
    canvas.text("Hello", {0, 0});
    canvas.render(device.host_target(0, {64, 64}));
} catch (const sheaf::Error& error) {
    std::cout << error.what();
}
