#pragma once

#include <string>
#include <string_view>

namespace sheaf {

/// `text` with its control characters spelled out as `\xNN`, so that a name from a file cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace sheaf
