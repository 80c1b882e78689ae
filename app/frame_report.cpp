#include "frame_report.hpp"

#include <fmt/core.h>

#include <sheaf/profile/statistics.hpp>

namespace sheaf::app {
namespace {

Percentiles percentiles_of(std::vector<double> values) {
    return percentiles(values);
}

}  // namespace

void FrameReport::add(const FrameProfile& frame) {
    frame_ms_.push_back(frame.frame_ms);
    blocking_reads_ += frame.counters.blocking_reads;
    last_ = frame.counters;
    if (frame.gpu_ms) passes_ = frame.passes;
}

subjects::Facts FrameReport::facts() const {
    const Percentiles frame_ms = percentiles_of(frame_ms_);
    return {{"draw_calls", last_.draw_calls},
            {"dispatches", last_.dispatches},
            {"gl_calls", last_.gl_calls},
            {"upload_bytes", last_.upload_bytes},
            {"objects", last_.objects},
            {"objects_drawn", last_.objects_drawn},
            {"triangles_drawn", last_.triangles_drawn},
            {"frames", frame_ms_.size()},
            {"blocking_reads", blocking_reads_},
            {"frame_ms.p50", frame_ms.p50},
            {"frame_ms.p99", frame_ms.p99}};
}

std::string FrameReport::text() const {
    const Percentiles frame_ms = percentiles_of(frame_ms_);
    std::string text = fmt::format(
        "The run\n"
        "  frames          {}\n"
        "  frame time      {:.2f} ms P50, {:.2f} ms P99 (the first frame, which compiles shaders: {:.0f} ms)\n"
        "  blocking reads  {}\n"
        "The last frame\n"
        "  objects         {} drawn of {}\n"
        "  triangles       {}\n"
        "  draw calls      {}\n"
        "  GL calls        {}\n"
        "  uploads         {} bytes\n",
        frame_ms_.size(), frame_ms.p50, frame_ms.p99, frame_ms_.front(), blocking_reads_, last_.objects_drawn,
        last_.objects, last_.triangles_drawn, last_.draw_calls, last_.gl_calls, last_.upload_bytes);
    if (!passes_.empty()) text += "GPU time by pass\n";
    for (const PassTime& pass : passes_)
        text += fmt::format("  {:<24} {:>7.2f} ms\n", pass.name, pass.gpu_ms.value_or(0));
    return text;
}

}  // namespace sheaf::app
