#pragma once

#include <sheaf/profile/zone.hpp>

namespace sheaf::gl {

/// Adds the time that the enclosing block takes to a total.
class Stopwatch {
public:
    explicit Stopwatch(double& total_ms) : total_ms_(total_ms) {}
    ~Stopwatch() { total_ms_ += to_milliseconds(Clock::now() - start_); }
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;

private:
    double& total_ms_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace sheaf::gl
