#pragma once

#include <deque>

#include "canvas/glyphs/lettering.hpp"
#include "canvas/plan.hpp"
#include "gl/buffer.hpp"

namespace sheaf::canvas {

/// A plan whose data the GPU has.
struct UploadedPlan {
    const Recording* recording = nullptr;
    std::span<const Draw> draws{};
    gl::BufferRange records{};
    gl::BufferRange details{};
    gl::BufferRange indices{};
};

/// A recording that is planned and uploaded once. That is done again only if it has text whose glyphs must change.
class RetainedBatch {
public:
    /// Takes its own copy of the recording's text.
    explicit RetainedBatch(Recording recording);

    const UploadedPlan& upload(gl::Context& context, Lettering& lettering, const Placement& placement,
                               glm::ivec2 target_size);

private:
    Recording recording_;
    std::size_t recorded_details_;
    std::deque<CachedText> texts_;
    std::optional<Lettering::Conditions> lettered_for_;
    std::vector<Draw> draws_;
    std::array<gl::Buffer, 3> buffers_;
    UploadedPlan uploaded_;
};

}  // namespace sheaf::canvas
