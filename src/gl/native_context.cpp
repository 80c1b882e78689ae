#include "gl/native_context.hpp"

namespace sheaf::gl {
namespace {

thread_local NativeContext* last_activated = nullptr;

}  // namespace

NativeContext::~NativeContext() {
    if (last_activated == this) last_activated = nullptr;
}

void NativeContext::activate() {
    if (!is_current()) {
        // EGL and GLX each refuse a thread on which the other has a current context.
        if (last_activated && last_activated->is_current()) last_activated->release();
        make_current();
    }
    last_activated = this;
}

}  // namespace sheaf::gl
