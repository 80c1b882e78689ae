#pragma once

#include <cstddef>

namespace sheaf::testing {

/// How often this executable's own code, Sheaf's included, has called `operator new` on this thread.
/// Calls from shared libraries, such as the driver's, are left out.
std::size_t allocation_count();

}  // namespace sheaf::testing
