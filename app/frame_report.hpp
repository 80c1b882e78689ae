#pragma once

#include <string>
#include <vector>

#include <sheaf/profile/frame_profile.hpp>

#include "subjects/facts.hpp"

namespace sheaf::app {

/// Sums up a run of at least one frame.
class FrameReport {
public:
    void add(const FrameProfile& frame);

    subjects::Facts facts() const;
    std::string text() const;

private:
    std::vector<double> frame_ms_;
    std::uint64_t blocking_reads_ = 0;
    Counters last_;
    /// Of the last frame whose passes were timed.
    std::vector<PassTime> passes_;
};

}  // namespace sheaf::app
