#include "support/allocations.hpp"

// The linker's --wrap sends the executable's calls of operator new here, and leaves shared libraries alone.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
namespace {
thread_local std::size_t allocations = 0;
}

extern "C" void* __real__Znwm(std::size_t size);

extern "C" void* __wrap__Znwm(std::size_t size) {
    ++allocations;
    return __real__Znwm(size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

std::size_t sheaf::testing::allocation_count() {
    return allocations;
}
