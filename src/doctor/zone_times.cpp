#include "doctor/zone_times.hpp"

#include <algorithm>
#include <map>

#include "doctor/series.hpp"

namespace sheaf {
namespace {

/// A zone that has ended, and lies inside no zone that has.
struct Outermost {
    double start_ms;
    double length_ms;
};

/// A thread's zones come in the order in which they ended, so those inside a zone are the last before it.
double take_own_ms(std::vector<Outermost>& ended, double start_ms, double end_ms) {
    const double length_ms = std::max(end_ms - start_ms, 0.0);
    double own_ms = length_ms;
    for (; !ended.empty() && ended.back().start_ms >= start_ms; ended.pop_back()) own_ms -= ended.back().length_ms;
    ended.push_back({start_ms, length_ms});
    return std::max(own_ms, 0.0);
}

}  // namespace

ZoneTimes::ZoneTimes(const Capture& capture) {
    std::map<std::pair<std::uint32_t, std::string_view>, std::size_t> indices;
    std::map<std::uint32_t, std::vector<Outermost>> ended_by_thread;
    for (const auto& [frame, zone] : capture.zones) {
        const auto [entry, is_new] = indices.try_emplace({zone.thread, zone.name}, typical_.size());
        if (is_new) typical_.push_back({.name = zone.name, .thread = zone.thread});
        if (!times_.empty() && times_.back().frame != frame) ended_by_thread.clear();
        const double start_ms = to_milliseconds(zone.start.time_since_epoch());
        add(frame, entry->second,
            take_own_ms(ended_by_thread[zone.thread], std::max(start_ms, value_at(capture.frames.start_ms, frame)),
                        to_milliseconds(zone.end.time_since_epoch())));
    }
    find_medians(capture.frames.size());
}

void ZoneTimes::add(std::size_t frame, std::size_t zone, double ms) {
    if (zone < latest_time_.size() && times_[latest_time_[zone]].frame == frame) {
        times_[latest_time_[zone]].ms += ms;
        return;
    }
    latest_time_.resize(typical_.size());
    latest_time_[zone] = times_.size();
    times_.push_back({frame, zone, ms});
}

void ZoneTimes::find_medians(std::size_t frames) {
    std::vector<Series> by_zone(typical_.size());
    for (const OwnTime& time : times_) by_zone[time.zone].push_back(time.ms);
    for (std::size_t zone = 0; zone < by_zone.size(); ++zone) {
        typical_[zone].ms = median_with_zeros(std::move(by_zone[zone]), frames);
    }
}

std::span<const ZoneTimes::OwnTime> ZoneTimes::in_frame(std::size_t frame) const {
    return std::ranges::equal_range(times_, frame, {}, &OwnTime::frame);
}

}  // namespace sheaf
