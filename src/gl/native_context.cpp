#include "gl/native_context.hpp"

namespace sheaf::gl {
namespace {

thread_local NativeContext* last_activated = nullptr;

}  // namespace

NativeContext::~NativeContext() {
    if (last_activated == this) last_activated = nullptr;
}

void NativeContext::release_last_activated() {
    if (last_activated && last_activated->is_current()) last_activated->release();
}

void NativeContext::activate() {
    if (!is_current()) {
        release_last_activated();
        make_current();
    }
    last_activated = this;
}

}  // namespace sheaf::gl
