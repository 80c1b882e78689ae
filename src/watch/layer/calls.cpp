#include "watch/layer/calls.hpp"

#include <algorithm>

namespace sheaf::watch {
namespace {

/// The median time between two readings of the clock.
Clock::duration measure_clock() {
    std::array<Clock::duration, 101> gaps{};
    for (Clock::duration& gap : gaps) {
        const Clock::time_point start = Clock::now();
        gap = Clock::now() - start;
    }
    std::ranges::sort(gaps);
    return gaps[gaps.size() / 2];
}

}  // namespace

double ms_since(Clock::time_point start) {
    const Clock::duration passed = Clock::now() - start;
    static const Clock::duration reading = measure_clock();
    return to_milliseconds(passed - reading);
}

WorkCall::WorkCall(std::uint64_t dispatches) : inspection_(active_inspection()) {
    if (Observer* observer = Observer::active()) observer->frame().counters.dispatches += dispatches;
    if (!inspection_) return;
    inspection_->before_other_work();
    start_ = Clock::now();
}

WorkCall::~WorkCall() {
    if (inspection_) inspection_->after_other_work(ms_since(start_));
}

UploadCall::UploadCall(GLenum target, std::int64_t bytes) {
    constexpr std::int64_t most_bytes = std::int64_t{1} << 34U;  // the driver refuses more, and less than none
    const auto counted = static_cast<std::uint64_t>(bytes > 0 && bytes < most_bytes ? bytes : 0);
    Observer* observer = Observer::active();
    if (!observer) {
        this_process.upload_bytes.fetch_add(counted, std::memory_order_relaxed);
        return;
    }
    observer->frame().counters.upload_bytes += counted;
    inspection_ = observer->inspection();
    if (!inspection_) return;
    inspection_->before_upload(target == GL_ARRAY_BUFFER || target == GL_ELEMENT_ARRAY_BUFFER);
    start_ = Clock::now();
}

UploadCall::~UploadCall() {
    if (inspection_) inspection_->submission().upload_ms += ms_since(start_);
}

SlowCall::SlowCall(const Caller& caller, Wait wait)
    : observer_(wait == Wait::none ? nullptr : Observer::active()), caller_(caller), wait_(wait) {
    if (!observer_) {
        if (wait == Wait::compile) ++this_process.shader_compiles;
        return;
    }
    if (wait == Wait::pixels && observer_->driver()->packs_into_buffer()) wait_ = Wait::old_frame;
    Inspection* inspection = observer_->inspection();
    if (inspection && inspection->passes() && wait != Wait::compile) inspection->passes()->before_wait();
    start_ = Clock::now();
}

SlowCall::~SlowCall() {
    if (!observer_) return;
    const double ms = std::max(ms_since(start_), 0.0);
    FrameProfile& frame = observer_->frame();
    if (wait_ == Wait::compile) {
        frame.compile_ms += ms;
        ++frame.counters.shader_compiles;
    } else if (wait_ == Wait::old_frame) {
        frame.gpu_wait_ms += ms;
    } else {
        constexpr double shortest_block_ms = 0.02;  // a result that is ready takes far less
        frame.blocked_ms += ms;
        if (ms >= shortest_block_ms) ++frame.counters.blocking_reads;
        observer_->stalls().add(caller_, ms);
    }
}

}  // namespace sheaf::watch
