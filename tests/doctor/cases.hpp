#pragma once

#include <functional>

#include <sheaf/doctor/diagnosis.hpp>
#include <sheaf/profile/capture_writer.hpp>

#include "support/files.hpp"
#include "support/matchers.hpp"

namespace sheaf::testing {

/// A frame of 21.4 ms with four faults.
inline constexpr std::string_view slow_summary = R"({
    "frames": 300, "resolution": [1920, 1080], "frame_ms": {"p50": 21.4, "p99": 27},
    "gpu_busy_ms": 17.2, "main_thread_ms": 19.8, "render_thread_ms": 14.1, "draw_calls": 2400,
    "repeated_draws": {"draws": 1900, "meshes": 12}, "blocking_read_ms": [5, 8],
    "shadow": {"gpu_ms": 5.1, "size": 4096, "cascades": 1, "range_m": 200},
    "post": {"gpu_ms": 3.2, "reads": ["rgba16f", "rgba16f", "rgba16f"]}})";

inline Evidence evidence_from(std::string_view bytes, const EvidenceOptions& options = {}) {
    const ScratchFolder folder;
    return read_evidence(folder.write("log", bytes), options);
}

/// A capture of 200 frames that `fill` fills in, each of which begins as the one before it ends.
inline Evidence captured(const std::function<void(FrameProfile&)>& fill,
                         const CaptureInfo& info = {.resolution = {1920, 1080}}) {
    const ScratchFolder folder;
    CaptureWriter writer(folder / "run.sheaf", info);
    Clock::time_point start;
    for (std::uint64_t index = 0; index < 200; ++index) {
        FrameProfile frame{.index = index, .start = start};
        fill(frame);
        writer.append(frame);
        start += std::chrono::microseconds(static_cast<int>(frame.frame_ms * 1000));
    }
    writer.finish();
    return read_evidence(folder / "run.sheaf");
}

inline std::vector<std::string> fix_ids(const Diagnosis& diagnosis) {
    std::vector<std::string> ids;
    std::ranges::transform(diagnosis.fixes, std::back_inserter(ids), &Fix::id);
    return ids;
}

/// Matches a list of sentences of which one has `words`.
inline auto mentions(const std::string& words) {
    return ::testing::Contains(::testing::HasSubstr(words));
}

}  // namespace sheaf::testing
