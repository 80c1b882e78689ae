#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/platform/headless.hpp>

#include "command.hpp"

namespace sheaf::app {
namespace {

class Devices final : public Command {
    void declare(Arguments& /*arguments*/) override {}

    ExitStatus run() override {
        const std::vector<std::string> devices = Headless::devices();
        if (devices.empty()) throw GraphicsError("no usable OpenGL: no EGL driver is installed");
        for (std::size_t i = 0; i < devices.size(); ++i) fmt::print("{}  {}\n", i, devices[i]);
        return ExitStatus::done;
    }
};

const AddCommand devices_command({
    .name = "devices",
    .about = "List the GPUs that --device chooses among, with their drivers and what they lack",
    .examples = {"sheaf devices"},
    .make = std::make_unique<Devices>,
});

}  // namespace
}  // namespace sheaf::app
