#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "doctor/spikes.hpp"

namespace sheaf {
namespace {

double frames_per_second(std::span<const double> frame_ms) {
    return 1000 * static_cast<double>(frame_ms.size()) / std::reduce(frame_ms.begin(), frame_ms.end());
}

/// Moves the slowest one in `share` of the frames to the front, and returns them.
std::span<double> slowest(std::span<double> frame_ms, std::size_t share) {
    const std::span<double> front = frame_ms.first((frame_ms.size() + share - 1) / share);
    std::ranges::nth_element(frame_ms, frame_ms.begin() + std::ssize(front) - 1, std::greater());
    return front;
}

double pacing_ms(const Series& frame_ms) {
    double total_ms = 0;
    for (std::size_t frame = 1; frame < frame_ms.size(); ++frame)
        total_ms += std::abs(frame_ms[frame] - frame_ms[frame - 1]);
    return frame_ms.size() < 2 ? 0 : total_ms / static_cast<double>(frame_ms.size() - 1);
}

}  // namespace

FrameStatistics frame_statistics(const Capture& capture, double budget_ms) {
    Series frame_ms = capture.frames.frame_ms;
    const double total_ms = std::reduce(frame_ms.begin(), frame_ms.end());
    if (total_ms == 0) return {};
    FrameStatistics statistics{.mean_fps = frames_per_second(frame_ms),
                               .worst_ms = std::ranges::max(frame_ms),
                               .pacing_ms = pacing_ms(frame_ms),
                               .spikes = find_spikes(capture)};
    statistics.frames_over_budget =
        std::ranges::count_if(frame_ms, [&](double ms) { return is_over_budget(ms, budget_ms); });
    const std::span<double> hundredth = slowest(frame_ms, 100);
    statistics.low_1_percent_fps = frames_per_second(hundredth);
    statistics.low_01_percent_fps = frames_per_second(slowest(hundredth, 10));
    for (const Spike& spike : statistics.spikes) statistics.stutter_percent += 100 * spike.extra_ms / total_ms;
    std::ranges::sort(statistics.spikes, std::greater(), &Spike::extra_ms);
    return statistics;
}

}  // namespace sheaf
