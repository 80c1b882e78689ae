#include "gl/fence.hpp"

#include "gl/call.hpp"

namespace sheaf::gl {
namespace {

/// A wait that fails, as on a lost context, counts as over: nothing more will come of it.
bool over_within(const Name& fence, GLuint64 nanoseconds) {
    return call(glClientWaitSync, static_cast<GLsync>(as_pointer(fence.wide())), 0, nanoseconds) != GL_TIMEOUT_EXPIRED;
}

}  // namespace

Fence::Fence(Context& context)
    : name_(context, ObjectKind::fence,
            reinterpret_cast<std::uintptr_t>(call(glFenceSync, GL_SYNC_GPU_COMMANDS_COMPLETE, 0))) {
    call(glFlush);  // a fence that stays in the driver's queue never signals
}

bool Fence::signalled() const {
    return over_within(name_, 0);
}

void Fence::wait() const {
    while (!over_within(name_, 1'000'000'000)) {
    }
}

}  // namespace sheaf::gl
