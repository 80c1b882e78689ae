#include "doctor/spikes.hpp"

#include <algorithm>

#include "doctor/series.hpp"
#include "doctor/zone_times.hpp"

namespace sheaf {
namespace {

/// Finds what grew in a slow frame.
class Blamer {
public:
    explicit Blamer(const Capture& capture)
        : frames_(capture.frames),
          zones_(capture),
          waits_{wait(blame_compile, frames_.compile_ms), wait(blame_read, frames_.blocked_ms),
                 wait("waiting for the GPU", frames_.gpu_wait_ms), wait("presenting", frames_.present_ms)} {}

    std::string_view blame(const Spike& spike) const {
        std::string_view name;
        double most_ms = spike.extra_ms / 3;
        const auto consider = [&](std::string_view candidate, double growth_ms) {
            if (growth_ms < most_ms) return;
            name = candidate;
            most_ms = growth_ms;
        };
        for (const Wait& each : waits_) consider(each.name, value_at(*each.series, spike.frame) - each.typical_ms);
        // A compile or read is the cause even though the zones around it grew as much. Drivers finish compiling at the
        // first draw, so a compile also accounts for a slow swap or wait in its frame.
        const bool compiled = value_at(frames_.shader_compiles, spike.frame) > 0;
        if (name == blame_read && !compiled) return name;
        if (compiled && !name.empty()) return blame_compile;
        if (compiled) name = blame_compile;
        for (const auto& [frame, zone, ms] : zones_.in_frame(spike.frame)) {
            consider(zones_.typical()[zone].name, ms - zones_.typical()[zone].ms);
        }
        return name;
    }

private:
    struct Wait {
        std::string_view name;
        const Series* series;
        double typical_ms;
    };

    static Wait wait(std::string_view name, const Series& series) {
        return {name, &series, median(series).value_or(0)};
    }

    const FrameSeries& frames_;
    ZoneTimes zones_;
    std::array<Wait, 4> waits_;
};

/// The median of the frames around those from `first` to `last`.
double neighbours_ms(const Series& frame_ms, std::size_t first, std::size_t last) {
    constexpr std::size_t reach = 16;
    Series around(frame_ms.data() + first - std::min(first, reach),
                  frame_ms.data() + std::min(last + reach, frame_ms.size()));
    return select_percentile(around, 50);
}

}  // namespace

std::vector<Spike> find_spikes(const Capture& capture) {
    constexpr std::size_t block = 16;  // frames that share one median
    const Series& frame_ms = capture.frames.frame_ms;
    std::vector<Spike> spikes;
    for (std::size_t first = 0; first < frame_ms.size(); first += block) {
        const std::size_t last = std::min(first + block, frame_ms.size());
        const double usual_ms = neighbours_ms(frame_ms, first, last);
        for (std::size_t frame = first; frame < last; ++frame) {
            const double extra_ms = frame_ms[frame] - usual_ms;
            if (extra_ms >= std::max(usual_ms / 2, 2.0)) spikes.push_back({frame, frame_ms[frame], extra_ms});
        }
    }
    if (spikes.empty()) return spikes;
    const Blamer blamer(capture);
    for (Spike& spike : spikes) spike.blame = blamer.blame(spike);
    return spikes;
}

}  // namespace sheaf
