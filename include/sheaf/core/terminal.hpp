#pragma once

namespace sheaf {

/// Whether standard error is a terminal, where someone may be watching, and not a file or a pipe.
bool standard_error_is_terminal();

}  // namespace sheaf
