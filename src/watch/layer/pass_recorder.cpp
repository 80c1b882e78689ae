#include "watch/layer/pass_recorder.hpp"

#include <algorithm>
#include <utility>

#include <glm/common.hpp>

namespace sheaf::watch {
namespace {

/// Deeper groups tend to name objects rather than passes.
constexpr std::size_t deepest_group = 2;
/// Past this many, only a change of target begins a pass.
constexpr std::size_t most_fine_passes = 32;
constexpr std::size_t most_passes = 256;

double ms_between(std::int64_t begin_ns, std::int64_t end_ns) {
    return to_milliseconds(std::chrono::nanoseconds(std::max<std::int64_t>(end_ns - begin_ns, 0)));
}

}  // namespace

PassRecorder::PassRecorder(std::shared_ptr<const Driver> driver, Names& names)
    : driver_(std::move(driver)), names_(names), viewport_(driver_->viewport_extent()) {}

void PassRecorder::before_work() {
    if (open_ || passes_.size() == most_passes) return;
    open_ = true;
    const TargetDescription target = driver_->describe_target();
    Pass& pass = passes_.emplace_back();
    pass.framebuffer = target.framebuffer;
    pass.texture = target.texture;
    pass.time.format = names_.keep(target.format);
    if (!groups_.empty()) {
        pass.time.name = groups_[std::min(groups_.size(), deepest_group) - 1];
    } else {
        pass.time.name =
            target.framebuffer == 0 ? "window" : names_.keep("framebuffer " + std::to_string(target.framebuffer));
    }
    if (!driver_->has_timers()) return;
    pass.begin = driver_->stamp();
    // Samples that pass leave out what an early depth test saves, but only one query at a time can count them.
    pass.fragment_statistic = program_counts_samples ? GL_FRAGMENT_SHADER_INVOCATIONS : GL_SAMPLES_PASSED;
    pass.samples = program_counts_samples ? 1 : target.samples;
    pass.vertices = driver_->begin_count(GL_VERTICES_SUBMITTED);
    pass.fragments = driver_->begin_count(pass.fragment_statistic);
}

void PassRecorder::count_draw(std::uint64_t vertices, std::span<const GLuint> textures) {
    if (!open_) return;
    PassTime& pass = passes_.back().time;
    ++pass.draws;
    pass.vertices += vertices;
    pass.size = glm::max(pass.size, viewport_);
    if (passes_.size() == 1) return;
    for (const GLuint texture : textures) {
        if (texture != 0) note_read(texture);
    }
}

void PassRecorder::note_read(GLuint texture) {
    Pass& reader = passes_.back();
    const auto writer = std::ranges::find(passes_, texture, &Pass::texture);
    if (writer == passes_.end() || texture == reader.texture) return;
    auto* const slot =
        std::ranges::find_if(reader.read_textures, [&](GLuint each) { return each == 0 || each == texture; });
    if (slot == reader.read_textures.end()) return;
    *slot = texture;
    reader.time.reads.at(slot - reader.read_textures.begin()) = writer->time.format;
}

void PassRecorder::add_time_in_calls(double ms) {
    if (open_) passes_.back().calls_ms += ms;
}

void PassRecorder::end_pass() {
    if (!std::exchange(open_, false)) return;
    Pass& pass = passes_.back();
    if (pass.vertices != 0) driver_->end_count(GL_VERTICES_SUBMITTED);
    if (pass.fragments != 0) driver_->end_count(pass.fragment_statistic);
    if (pass.time.draws == 0) pass.time.size = viewport_;
    if (!driver_->has_timers()) return;
    if (driver_->software()) pass.submitted_ns = driver_->now_ns();
    pass.end = driver_->stamp();
}

void PassRecorder::before_bind(GLuint framebuffer) {
    if (open_ && framebuffer != passes_.back().framebuffer) end_pass();
}

void PassRecorder::before_query(GLenum statistic) {
    if (open_ && (statistic == GL_VERTICES_SUBMITTED || statistic == passes_.back().fragment_statistic)) end_pass();
}

/// The wait would drain the GPU inside the pass, which would then count idle time, or on a software driver lose the
/// time of its pixels.
void PassRecorder::before_wait() {
    if (passes_.size() < most_fine_passes) end_pass();
}

void PassRecorder::group_changed() {
    if (groups_.size() <= deepest_group && passes_.size() < most_fine_passes) end_pass();
}

void PassRecorder::push_group(std::string_view name) {
    groups_.push_back(groups_.size() < deepest_group && passes_.size() < most_fine_passes ? names_.keep(name)
                                                                                          : "(other groups)");
    group_changed();
}

void PassRecorder::pop_group() {
    group_changed();
    if (!groups_.empty()) groups_.pop_back();
}

void PassRecorder::end_frame() {
    end_pass();
    if (driver_->has_timers()) fence_ = driver_->fence();
}

bool PassRecorder::collect(FrameProfile& frame) {
    if (fence_ && !driver_->signalled(fence_)) return false;
    if (fence_) driver_->delete_fence(fence_);
    for (Pass& pass : passes_) {
        if (pass.vertices != 0) pass.time.vertices = driver_->take_result(pass.vertices);
        if (pass.fragments != 0) pass.time.fragments = driver_->take_result(pass.fragments) / pass.samples;
        if (pass.end != 0) {
            const std::int64_t begin_ns = driver_->take_result(pass.begin);
            const std::int64_t end_ns = driver_->take_result(pass.end);
            pass.time.gpu_ms = ms_between(begin_ns, end_ns);
            if (driver_->software()) {
                // It does the vertices inside the draw calls, and the pixels once the pass is submitted. The timestamps
                // also span the program's own work, and the calls may also wait for an earlier pass: both are too long.
                const double by_parts_ms = pass.calls_ms + ms_between(std::max(begin_ns, pass.submitted_ns), end_ns);
                pass.time.gpu_ms = std::clamp(by_parts_ms, 0.0, *pass.time.gpu_ms);
            }
            frame.gpu_ms = frame.gpu_ms.value_or(0) + *pass.time.gpu_ms;
        }
        frame.passes.push_back(pass.time);
    }
    return true;
}

}  // namespace sheaf::watch
