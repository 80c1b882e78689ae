#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include <sheaf/doctor/comparison.hpp>

#include "doctor/series.hpp"
#include "doctor/wording.hpp"

namespace sheaf {
namespace {

constexpr std::size_t stretches = 10;
/// Student's t for 99% confidence, both ways, for the eight stretches that are not extremes.
constexpr double confidence_factor = 3.5;

/// Shorter than any real frame, so that a ratio of two times is finite.
constexpr double least_ms = 1e-6;

double change_percent(double before_ms, double after_ms) {
    return 100 * (std::max(after_ms, least_ms) / std::max(before_ms, least_ms) - 1);
}

double stretch_median(const Series& frame_ms, std::size_t stretch) {
    const auto at = [&](std::size_t index) { return frame_ms.data() + frame_ms.size() * index / stretches; };
    return *median(Series(at(stretch), at(stretch + 1)));
}

/// Neighbouring frames are alike, so frames are not independent samples; long stretches nearly are. Each is paired with
/// the same stretch of the other run, which cancels the course of the scene, and the scatter that is left is noise.
double noise_percent(const Series& before, const Series& after) {
    Series changes(stretches);
    for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
        changes[stretch] =
            std::log1p(change_percent(stretch_median(before, stretch), stretch_median(after, stretch)) / 100);
    }
    // One disturbed stretch at either extreme barely moves the median, so it should not count for more as noise.
    std::ranges::sort(changes);
    changes.front() = changes[1];
    changes.back() = changes[stretches - 2];
    const double mean = std::reduce(changes.begin(), changes.end()) / stretches;
    double squares = 0;
    for (const double change : changes) squares += (change - mean) * (change - mean);
    constexpr double kept = stretches - 2;
    return 100 * std::expm1(confidence_factor * std::sqrt(squares / (kept * (kept - 1))));
}

std::vector<FigureChange> differences(const FrameSummary& before, const FrameSummary& after) {
    std::vector<FigureChange> rows{{"frame P50, ms", before.frame_ms.p50, after.frame_ms.p50}};
    const auto add = [&](std::string name, std::optional<double> first, std::optional<double> second) {
        if (first && second && (*first > 0 || *second > 0)) rows.push_back({std::move(name), *first, *second});
    };
    if (before.frame_ms.p99 > 0 && after.frame_ms.p99 > 0)
        add("frame P99, ms", before.frame_ms.p99, after.frame_ms.p99);
    add("main thread, ms", before.main_thread_ms, after.main_thread_ms);
    add("render thread, ms", before.render_thread_ms, after.render_thread_ms);
    add("blocked, ms", before.blocked_ms.middle(), after.blocked_ms.middle());
    add("GPU, ms", before.gpu_ms, after.gpu_ms);
    add("draw calls", before.draw_calls, after.draw_calls);

    std::map<std::string, std::array<double, 2>> parts;
    for (const std::size_t run : {0, 1}) {
        const FrameSummary& typical = run == 0 ? before : after;
        for (const PassSummary& pass : typical.passes) parts["pass " + pass.name].at(run) += pass.gpu_ms;
        for (const ZoneSummary& zone : typical.zones) parts["zone " + zone.name].at(run) += zone.ms;
    }
    for (const auto& [name, ms] : parts) add(name + ", ms", ms[0], ms[1]);
    return rows;
}

std::vector<std::string> mismatches(const CaptureInfo& before, const CaptureInfo& after) {
    std::vector<std::string> warnings;
    const auto check = [&](std::string_view what, const std::string& first, const std::string& second) {
        if (first == second || first.empty() || second.empty()) return;
        warnings.push_back(fmt::format("The {} differs: {} before, {} after.", what, first, second));
    };
    const auto size = [](const CaptureInfo& info) { return info.resolution.x > 0 ? say_size(info.resolution) : ""; };
    check("scene", before.subject, after.subject);
    check("size", size(before), size(after));
    check("GPU", before.renderer, after.renderer);
    check("driver", before.driver, after.driver);
    check("recording tool", before.source, after.source);
    for (const auto& [name, value] : before.settings) {
        if (after.settings.contains(name)) check("setting " + name, value, after.settings.at(name));
    }
    return warnings;
}

}  // namespace

std::string_view name_of(Change change) {
    return std::array{"faster", "slower", "same"}.at(static_cast<std::size_t>(change));
}

Comparison compare(const Evidence& before, const Evidence& after, const CompareOptions& options) {
    const auto [p50_before, p99_before] = before.typical.frame_ms;
    const auto [p50_after, p99_after] = after.typical.frame_ms;
    Comparison comparison{.p50_change_percent = change_percent(p50_before, p50_after),
                          .noise_percent = options.least_change_percent,
                          .differences = differences(before.typical, after.typical),
                          .warnings = mismatches(before.capture.info, after.capture.info)};
    if (p99_before > 0 && p99_after > 0) comparison.p99_change_percent = change_percent(p99_before, p99_after);

    if (std::min(before.capture.frames.size(), after.capture.frames.size()) >= stretches) {
        comparison.noise_percent = std::max(
            comparison.noise_percent, noise_percent(before.capture.frames.frame_ms, after.capture.frames.frame_ms));
    } else {
        comparison.warnings.push_back(
            fmt::format("Noise cannot be measured without the times of at least {} frames from each run.", stretches));
    }
    if (before.sampled || after.sampled) comparison.warnings.emplace_back("A sampled log does not hold every frame.");

    // By ratio, so that a run that is noisier than 100% can still be found faster.
    const double ratio = 1 + comparison.p50_change_percent / 100;
    const double least_ratio = 1 + comparison.noise_percent / 100;
    if (ratio > least_ratio) comparison.verdict = Change::slower;
    if (ratio < 1 / least_ratio) comparison.verdict = Change::faster;
    return comparison;
}

}  // namespace sheaf
