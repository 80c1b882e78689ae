#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "doctor/readers.hpp"
#include "doctor/series.hpp"

namespace sheaf {
namespace {

constexpr double nanoseconds_per_ms = 1e6;

CaptureInfo read_system_info(std::string_view preamble, const std::filesystem::path& path) {
    CaptureInfo info{.source = "MangoHud"};
    if (auto table = Table::find(preamble, {"kernel"}, path)) {
        TextColumn gpu;
        TextColumn driver;
        table->want(gpu, {"gpu"});
        table->want(driver, {"driver"});
        table->read();
        info.renderer = gpu.at(0);
        info.driver = driver.at(0);
    }
    return info;
}

/// Up to version 0.6 frame times are in microseconds, and later in milliseconds. The frame rate tells which.
void convert_to_milliseconds(Series& frame_times, Series fps) {
    std::ranges::transform(fps, frame_times, fps.begin(), std::multiplies());
    if (median(std::move(fps)).value_or(0) < 30'000) return;
    for (double& time : frame_times) time /= 1000;
}

/// The first row can hold the time since the machine started.
void drop_impossible_frames(FrameLog& log, const Series& elapsed_ns) {
    double length_ms = 0;
    for (const double ns : elapsed_ns) length_ms = std::fmax(length_ms, ns / nanoseconds_per_ms);
    if (length_ms == 0) return;
    std::ranges::replace_if(log.frame_ms, [&](double ms) { return ms > length_ms; }, not_measured);
}

/// In a log of every frame, the frame times add up to the time that passed.
void detect_sampling(FrameLog& log, const Series& elapsed_ns) {
    if (elapsed_ns.size() < 3) return;
    double logged_ms = 0;
    for (std::size_t row = 1; row < elapsed_ns.size(); ++row) logged_ms += value_at(log.frame_ms, row);
    const double passed_ms = (elapsed_ns.back() - elapsed_ns.front()) / nanoseconds_per_ms;
    log.sampled = std::abs(passed_ms - logged_ms) > 0.1 * passed_ms;
    if (!log.sampled) return;
    log.notes.push_back(fmt::format(
        "This log is sampled: it holds one frame every {:.0f} ms, not every frame, so it shows no stutter or pacing "
        "and may miss the worst frames. Set MangoHud's log_interval=0 to log them all.",
        passed_ms / static_cast<double>(elapsed_ns.size() - 1)));
}

void estimate_gpu_time(FrameLog& log, Series gpu_load_percent) {
    clear_if_all_zero(gpu_load_percent);
    for (std::size_t row = 0; row < gpu_load_percent.size(); ++row) {
        log.gpu_ms.push_back(log.frame_ms[row] * gpu_load_percent[row] / 100);
    }
    if (!log.gpu_ms.empty())
        log.notes.emplace_back("GPU time is worked out from the whole GPU's load, other programs included.");
}

}  // namespace

FrameLog read_mangohud(Table table, const std::filesystem::path& path) {
    FrameLog log{.info = read_system_info(table.preamble(), path)};
    Series fps;
    Series gpu_load_percent;
    Series elapsed_ns;
    table.want(log.frame_ms, {"frametime"});
    table.want(fps, {"fps"});
    table.want(gpu_load_percent, {"gpuload"});
    table.want(elapsed_ns, {"elapsed"});
    table.read();

    convert_to_milliseconds(log.frame_ms, std::move(fps));
    drop_impossible_frames(log, elapsed_ns);
    detect_sampling(log, elapsed_ns);
    estimate_gpu_time(log, std::move(gpu_load_percent));
    return log;
}

}  // namespace sheaf
