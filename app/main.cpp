#include <cerrno>
#include <cstdio>
#include <system_error>

#include <sheaf/core/error.hpp>
#include <sheaf/core/printable.hpp>

#include "command.hpp"

int main(int argc, char** argv) {
    using sheaf::app::ExitStatus;
    try {
        const ExitStatus status = sheaf::app::run_command_line(argc, argv);
        if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "standard output");
        return static_cast<int>(status);
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "sheaf: %s\n", sheaf::printable(failure.what()).c_str());
        const bool lacks_opengl = dynamic_cast<const sheaf::GraphicsError*>(&failure) != nullptr;
        return static_cast<int>(lacks_opengl ? ExitStatus::no_opengl : ExitStatus::bad_input);
    }
}
