#include <cmath>

#include <nlohmann/json.hpp>

#include <sheaf/profile/capture.hpp>

#include "profile/capture_format.hpp"

namespace sheaf {
namespace {

/// The trace's rows. Thread N of the program is row `first_thread_row + N`.
enum TraceRow { frames_row = 1, gpu_row, first_thread_row };

class TraceText {
public:
    void name_row(std::int64_t row, std::string_view name) {
        add({{"ph", "M"}, {"name", "thread_name"}, {"tid", row}, {"args", {{"name", name}}}});
    }

    void span(std::int64_t row, std::string_view name, double start_ms, double length_ms, nlohmann::json details) {
        add({{"ph", "X"},
             {"name", name},
             {"tid", row},
             {"ts", start_ms * 1000},
             {"dur", length_ms * 1000},
             {"args", std::move(details)}});
    }

    void counter(std::string_view name, double at_ms, double value) {
        add({{"ph", "C"}, {"name", name}, {"ts", at_ms * 1000}, {"args", {{"value", value}}}});
    }

    std::string finish() && { return std::move(text_) + "\n]}\n"; }

private:
    void add(nlohmann::json event) {
        event["pid"] = 1;
        text_ += text_.ends_with('[') ? "\n" : ",\n";
        text_ += event.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }

    std::string text_ = R"({"displayTimeUnit":"ms","traceEvents":[)";
};

/// When each frame began: as recorded, or else straight after the frame before.
Series frame_starts(const FrameSeries& frames) {
    Series starts(frames.size());
    double end_ms = 0;
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        starts[frame] = frames.start_ms.empty() || std::isnan(frames.start_ms[frame]) ? end_ms : frames.start_ms[frame];
        end_ms = starts[frame] + frames.frame_ms[frame];
    }
    return starts;
}

void trace_frames(TraceText& trace, const FrameSeries& frames, const Series& starts) {
    trace.name_row(frames_row, "Frames");
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        trace.span(frames_row, "frame", starts[frame], frames.frame_ms[frame], {{"frame", frame}});
    }
    for (const FrameColumn& column : frame_columns) {
        const Series& series = frames.*column.series;
        double shown = 0;
        for (std::size_t frame = 0; frame < series.size(); ++frame) {
            if (std::isnan(series[frame]) || series[frame] == shown) continue;
            shown = series[frame];
            trace.counter(column.name, starts[frame], shown);
        }
    }
}

/// A capture holds how long a pass took and not when it ran, so a frame's passes are laid end to end from its start.
void trace_passes(TraceText& trace, const Capture& capture, const Series& starts) {
    trace.name_row(gpu_row, "GPU passes");
    double free_ms = 0;
    for (const auto& [frame, pass] : capture.passes) {
        if (!pass.gpu_ms) continue;
        const double start_ms = std::max(free_ms, starts[frame]);
        trace.span(gpu_row, pass.name, start_ms, *pass.gpu_ms,
                   {{"frame", frame}, {"width", pass.size.x}, {"height", pass.size.y}, {"format", pass.format}});
        free_ms = start_ms + *pass.gpu_ms;
    }
}

void trace_zones(TraceText& trace, const Capture& capture) {
    std::set<std::uint32_t> threads;
    for (const auto& [frame, zone] : capture.zones) {
        const std::int64_t row = first_thread_row + std::int64_t{zone.thread};
        if (threads.insert(zone.thread).second) trace.name_row(row, "Thread " + std::to_string(zone.thread));
        trace.span(row, zone.name, to_milliseconds(zone.start.time_since_epoch()),
                   to_milliseconds(zone.end - zone.start), {{"frame", frame}});
    }
}

}  // namespace

std::string to_chrome_trace(const Capture& capture) {
    TraceText trace;
    const Series starts = frame_starts(capture.frames);
    trace_frames(trace, capture.frames, starts);
    trace_passes(trace, capture, starts);
    trace_zones(trace, capture);
    return std::move(trace).finish();
}

}  // namespace sheaf
