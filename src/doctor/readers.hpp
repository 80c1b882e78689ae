#pragma once

#include <sheaf/doctor/evidence.hpp>

#include "doctor/table.hpp"

namespace sheaf {

/// Frames from another tool's log, before they are checked and summarized.
struct FrameLog {
    CaptureInfo info{};
    /// Of one length, or empty.
    Series frame_ms{};
    Series present_ms{};
    Series gpu_ms{};
    bool sampled = false;
    std::vector<std::string> notes{};
};

/// PresentMon 1 and 2, and the tools that write its columns: OCAT, FrameView and CapFrameX's CSV.
FrameLog read_presentmon(Table table, const EvidenceOptions& options, const std::filesystem::path& path);

FrameLog read_mangohud(Table table, const std::filesystem::path& path);

/// A CapFrameX session or a typed summary.
Evidence read_json_evidence(std::string_view text, const std::filesystem::path& path);

/// Leaves out rows with no usable frame time, saying so. Throws `Error` if none is left.
Evidence summarize(FrameLog log, const std::filesystem::path& path);

/// "on" or "off", by the median of a log's sync intervals.
void note_vsync(CaptureInfo& info, Series sync_intervals);

}  // namespace sheaf
