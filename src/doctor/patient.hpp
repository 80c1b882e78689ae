#pragma once

#include <algorithm>

#include <sheaf/doctor/diagnosis.hpp>

namespace sheaf {

/// What the verdict and the rules examine.
struct Patient : Conditions {
    const FrameSummary& typical;
    const CaptureInfo& info;

    double frame_ms() const { return typical.frame_ms.p50; }
    bool over_budget() const { return is_over_budget(frame_ms(), budget_ms); }
    double blocked_ms() const { return typical.blocked_ms.middle(); }

    /// The main thread's time, without the rendering that a software driver does on it. Zero if it is not known.
    double main_thread_ms() const {
        return std::max(typical.main_thread_ms.value_or(0) - (software ? typical.submission.draw_ms : 0), 0.0);
    }

    /// The time of the busier thread, if either's is known.
    std::optional<double> cpu_ms() const {
        if (!typical.main_thread_ms && !typical.render_thread_ms) return std::nullopt;
        return std::max(main_thread_ms(), typical.render_thread_ms.value_or(0));
    }

    Lane busier_thread() const {
        return typical.render_thread_ms > main_thread_ms() ? Lane::render_thread : Lane::main_thread;
    }
    Lane submitting_thread() const { return typical.render_thread_ms ? Lane::render_thread : Lane::main_thread; }

    /// Whether reads block for long enough to keep the CPU and the GPU from working at once.
    bool takes_turns() const { return blocked_ms() >= 0.05 * frame_ms(); }
};

Verdict reach_verdict(const Patient& patient);

}  // namespace sheaf
