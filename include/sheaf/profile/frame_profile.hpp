#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec2.hpp>

#include <sheaf/profile/zone.hpp>

namespace sheaf {

/// What a frame asked of the driver, and what it drew.
struct Counters {
    std::uint64_t draw_calls = 0;  ///< a multi-draw counts as one
    std::uint64_t dispatches = 0;
    std::uint64_t gl_calls = 0;
    std::uint64_t upload_bytes = 0;
    std::uint64_t blocking_reads = 0;
    std::uint64_t shader_compiles = 0;
    std::uint64_t objects = 0;          ///< quads and 3D objects that were handed in
    std::uint64_t objects_drawn = 0;    ///< those left after culling
    std::uint64_t triangles_drawn = 0;  ///< of those objects
};

/// One pass of a frame.
struct PassTime {
    const char* name = "";
    /// Of what it drew into; zero for a compute pass.
    glm::ivec2 size{0};
    /// A software driver times one frame in eight, because timing is slow there.
    std::optional<double> gpu_ms{};
};

/// Everything measured about one frame.
struct FrameProfile {
    std::uint64_t index = 0;
    /// The end of the frame before, or this frame's beginning if it is the first.
    Clock::time_point start{};
    /// From `start` to this frame's end.
    double frame_ms = 0;
    /// The part of `frame_ms` spent at the limit on frames in flight, waiting for the GPU.
    double gpu_wait_ms = 0;
    /// The part spent in reads that blocked.
    double blocked_ms = 0;
    /// The part spent showing the picture: in the swap, in vsync and at the frame cap.
    double present_ms = 0;
    /// The sum over the passes, where they were timed.
    std::optional<double> gpu_ms{};
    Counters counters{};
    std::vector<PassTime> passes{};
    std::vector<ZoneTime> zones{};

    /// The part of `frame_ms` in which the frame's thread worked.
    double cpu_ms() const { return frame_ms - gpu_wait_ms - blocked_ms - present_ms; }
};

}  // namespace sheaf
