#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sheaf/doctor/evidence.hpp>
#include <sheaf/doctor/frame_statistics.hpp>

namespace sheaf {

enum class Bottleneck {
    cpu,
    gpu,
    capped,   ///< by vsync or a frame limiter
    none,     ///< the frame is within its budget
    unknown,  ///< the evidence does not say
};

/// Where a fix saves time. The three run side by side, so savings on different ones do not add up.
enum class Lane { main_thread, render_thread, gpu };

/// The words of the JSON report: "cpu", "gpu", "capped", "none" or "unknown".
std::string_view name_of(Bottleneck bottleneck);

/// "main thread", "render thread" or "GPU".
std::string_view name_of(Lane lane);

struct Verdict {
    Bottleneck bottleneck = Bottleneck::unknown;
    /// Each is false if that side was not measured.
    bool cpu_over_budget = false;
    bool gpu_over_budget = false;
    std::string headline{};
    /// Whole sentences: the other side, what distorts the figures, and what to capture next.
    std::vector<std::string> reasons{};
};

struct Fix {
    /// Such as "instancing"; docs/doctor.md lists them.
    std::string id{};
    Lane lane = Lane::main_thread;
    /// Of that lane's time. `high` is at most twice `low`.
    TimeRange saving_ms{};
    /// It saves that in some frames only, and leaves the typical frame as it is.
    bool hitch = false;
    std::string action{};
    std::string evidence{};
    std::string arithmetic{};
    std::string risk{};
    std::string check{};
    /// The frame time expected after this fix and all before it; empty if what limits the frame is unknown or a cap.
    std::optional<TimeRange> frame_after_ms{};
};

/// Whether the fixes bring the frame within its budget.
enum class Outlook { reached, borderline, missed, unknown };

std::string_view name_of(Outlook outlook);

struct Diagnosis {
    double budget_ms = 0;
    /// Empty for a typed summary. For a sampled log it has no spikes, stutter or pacing.
    std::optional<FrameStatistics> statistics{};
    Verdict verdict{};
    /// In the order in which to make them.
    std::vector<Fix> fixes{};
    Outlook outlook = Outlook::unknown;
};

struct DoctorOptions {
    double target_hz = 60;
};

/// Says what limits the frame and what to do about it. Throws `Error` unless `target_hz` is positive and finite.
Diagnosis diagnose(const Evidence& evidence, const DoctorOptions& options = {});

/// What bears on a verdict besides the frames' times.
struct Conditions {
    double budget_ms = 1000.0 / 60;
    /// Whether the CPU does the GPU's work, part of it inside the draw calls.
    bool software = false;
    bool vsync = false;
};

/// The part of a verdict that needs no words. It allocates nothing, so it can run in every frame.
Bottleneck find_bottleneck(const FrameSummary& typical, const Conditions& conditions);

}  // namespace sheaf
