#pragma once

#include <span>

#include <sheaf/doctor/evidence.hpp>

namespace sheaf {

/// Each zone's own time in each frame: what lies within the frame, less the zones inside it.
class ZoneTimes {
public:
    explicit ZoneTimes(const Capture& capture);

    /// Every zone of every thread, with its median.
    const std::vector<ZoneSummary>& typical() const { return typical_; }

    struct OwnTime {
        std::size_t frame = 0;
        std::size_t zone = 0;  ///< an index into `typical()`
        double ms = 0;
    };

    /// One entry for each zone that ended in the frame.
    std::span<const OwnTime> in_frame(std::size_t frame) const;

private:
    void add(std::size_t frame, std::size_t zone, double ms);
    void find_medians(std::size_t frames);

    std::vector<ZoneSummary> typical_;
    std::vector<OwnTime> times_;
    std::vector<std::size_t> latest_time_;  ///< for each zone, an index into `times_`
};

}  // namespace sheaf
