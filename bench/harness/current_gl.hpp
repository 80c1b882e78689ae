#pragma once

#include <string>

namespace sheaf::bench {

/// GL_RENDERER of the current context, whichever library made it.
std::string current_renderer();

}  // namespace sheaf::bench
