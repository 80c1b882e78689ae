#pragma once

#include <sheaf/platform/headless.hpp>

#include "support/allocations.hpp"
#include "support/matchers.hpp"

namespace sheaf::testing {

/// A headless device on which any complaint from the driver fails the running test.
inline Headless checked_headless(glm::ivec2 size = {64, 64}) {
    return Headless({.size = size, .driver_log = [](std::string_view message) { ADD_FAILURE() << "GL: " << message; }});
}

/// Runs `draw(target)` as one frame, and returns what was measured of it.
template <typename Draw>
FrameProfile profile_of(const Headless& headless, Draw&& draw) {
    draw(headless.next_frame().target());
    headless.device().finish();
    return headless.device().profiler().latest();
}

/// How often Sheaf allocates in 16 frames of `draw(target)`, after 16 to warm up.
template <typename Draw>
std::size_t steady_allocations(const Headless& headless, Draw&& draw) {
    for (int i = 0; i < 16; ++i) draw(headless.next_frame().target());
    const std::size_t before = allocation_count();
    for (int i = 0; i < 16; ++i) draw(headless.next_frame().target());
    return allocation_count() - before;
}

}  // namespace sheaf::testing
