#include <unistd.h>

#include <sheaf/core/terminal.hpp>

namespace sheaf {

bool standard_error_is_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

}  // namespace sheaf
