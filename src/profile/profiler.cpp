#include <algorithm>
#include <utility>

#include <sheaf/profile/profiler.hpp>

namespace sheaf {

Profiler::Profiler() : recent_ms_(window_frames), sorted_ms_(window_frames) {}

Percentiles Profiler::frame_ms() const {
    std::ranges::copy(recent_ms_, sorted_ms_.begin());
    return percentiles(std::span(sorted_ms_).first(std::min<std::size_t>(frames_, window_frames)));
}

void Profiler::start_capture(const std::filesystem::path& path, const CaptureInfo& info) {
    stop_capture();
    capture_.emplace(path, info);
}

void Profiler::stop_capture() {
    if (auto capture = std::exchange(capture_, std::nullopt)) capture->finish();
}

void Profiler::record(FrameProfile& frame) {
    recent_ms_[frames_++ % window_frames] = frame.frame_ms;
    std::swap(latest_, frame);
    if (capture_) capture_->append(latest_);
    if (listener_) listener_(latest_);
}

}  // namespace sheaf
