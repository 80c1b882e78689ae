#pragma once

#include <string>
#include <vector>

#include <sheaf/profile/capture.hpp>

namespace sheaf {

/// A frame that took at least half as long again as its neighbours, and 2 ms more.
struct Spike {
    std::size_t frame = 0;
    double frame_ms = 0;
    /// Beyond the median of its neighbours.
    double extra_ms = 0;
    /// The zone or wait that grew the most in it; empty if none explains a third of `extra_ms`.
    std::string blame{};
};

struct FrameStatistics {
    double mean_fps = 0;
    /// The frame rate over the slowest hundredth, and the slowest thousandth, of the frames.
    double low_1_percent_fps = 0;
    double low_01_percent_fps = 0;
    double worst_ms = 0;
    std::size_t frames_over_budget = 0;
    /// The mean difference between one frame's time and the next's.
    double pacing_ms = 0;
    /// The share of all time that the spikes' `extra_ms` make up.
    double stutter_percent = 0;
    /// The worst first.
    std::vector<Spike> spikes{};
};

/// Whether a frame misses its budget by more than the 1% by which displays miss their stated rates.
constexpr bool is_over_budget(double frame_ms, double budget_ms) {
    return frame_ms > budget_ms * 1.01;
}

FrameStatistics frame_statistics(const Capture& capture, double budget_ms);

}  // namespace sheaf
