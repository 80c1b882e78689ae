#include "canvas/retained_batch.hpp"

namespace sheaf::canvas {
namespace {

gl::BufferRange fill(gl::Context& context, gl::Buffer& buffer, std::span<const std::byte> bytes) {
    if (bytes.empty()) return {};
    if (buffer.size() < bytes.size()) buffer = gl::Buffer(context, "a canvas batch", bytes.size());
    buffer.write(0, bytes);
    return buffer.range().part(0, bytes.size());
}

}  // namespace

RetainedBatch::RetainedBatch(Recording recording)
    : recording_(std::move(recording)), recorded_details_(recording_.details.size()) {
    recording_.records.resize(recording_.record_count);
    recording_.records.shrink_to_fit();
    for (PendingText& pending : recording_.texts) pending.text = &texts_.emplace_back(*pending.text);
}

const UploadedPlan& RetainedBatch::upload(gl::Context& context, Lettering& lettering, const Placement& placement,
                                          glm::ivec2 target_size) {
    const Lettering::Conditions conditions = lettering.conditions(placement);
    if (lettered_for_ && (texts_.empty() || lettered_for_ == conditions)) return uploaded_;

    recording_.details.resize(recorded_details_);
    lettering.write_records(recording_, conditions, everywhere);
    Plan plan;
    plan.make(recording_, Viewport{target_size, placement.scale()});
    draws_.assign(plan.draws().begin(), plan.draws().end());
    uploaded_ = {&recording_, draws_, fill(context, buffers_[0], std::as_bytes(plan.records())),
                 fill(context, buffers_[1], std::as_bytes(std::span(recording_.details))),
                 fill(context, buffers_[2], std::as_bytes(plan.indices()))};
    lettered_for_ = conditions;
    return uploaded_;
}

}  // namespace sheaf::canvas
