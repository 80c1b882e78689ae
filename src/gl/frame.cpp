#include <sheaf/gl/frame.hpp>

#include "gl/surface.hpp"

namespace sheaf {

Frame::Frame(Target target, std::uint64_t index, float delta_seconds)
    : target_(std::move(target)), index_(index), delta_seconds_(delta_seconds) {}

Frame::Frame(Frame&& other) noexcept
    : target_(std::move(other.target_)),
      index_(other.index_),
      delta_seconds_(other.delta_seconds_),
      open_(std::exchange(other.open_, false)) {}

// NOLINTNEXTLINE(bugprone-exception-escape): only misuse throws here, by ending a frame on another thread
Frame::~Frame() {
    if (!open_) return;
    gl::Surface& surface = target_.surface();
    const gl::Scope scope(surface.context());
    surface.context().frames().end(&surface);
}

}  // namespace sheaf
