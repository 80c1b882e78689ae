#pragma once

#include <array>

#include <sheaf/doctor/diagnosis.hpp>
#include <sheaf/profile/profiler.hpp>

namespace sheaf {

/// The doctor's figures for the frames up to `Profiler::recent_timed`, so that they change only when that does.
/// Working them out allocates nothing.
struct LiveFigures {
    static constexpr std::size_t frames = 240;

    explicit LiveFigures(const Profiler& profiler);

    struct PassTotal {
        std::string_view name;
        double gpu_ms = 0;
    };

    FrameSummary typical;
    double low_1_percent_fps = 0;
    /// The costliest first; those past the last have no name.
    std::array<PassTotal, 5> passes{};
};

}  // namespace sheaf
