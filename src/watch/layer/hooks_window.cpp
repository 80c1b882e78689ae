// The hooks of GLX and EGL: finding functions, changing contexts and presenting.

#include <EGL/egl.h>

#include "watch/layer/hook.hpp"

// GLX's own header would bring in Xlib's macros. These are all that the hooks need of its types.
struct XDisplay;
using XId = unsigned long;
using XBool = int;

namespace sheaf::watch {
namespace {

/// Calls `make_current`, which may fail and leave the old context current.
auto change_context(const void* next, const auto& make_current) {
    const void* const old = this_thread.context;
    Observer::follow_context(next);
    const auto succeeded = make_current();
    if (succeeded == 0) Observer::follow_context(old);
    return succeeded;
}

glm::ivec2 glx_size(XDisplay* display, XId drawable) {
    constexpr int width = 0x801D;
    constexpr int height = 0x801E;
    auto* const query = find_real_as<void(XDisplay*, XId, int, unsigned*)>("glXQueryDrawable");
    glm::uvec2 size{0};
    query(display, drawable, width, &size.x);
    query(display, drawable, height, &size.y);
    return size;
}

glm::ivec2 egl_size(EGLDisplay display, EGLSurface surface) {
    auto* const query = find_real_as<decltype(eglQuerySurface)>("eglQuerySurface");
    glm::ivec2 size{0};
    query(display, surface, EGL_WIDTH, &size.x);
    query(display, surface, EGL_HEIGHT, &size.y);
    return size;
}

template <typename... Damage>
EGLBoolean egl_present(EGLBoolean (*real)(EGLDisplay, EGLSurface, Damage...), EGLDisplay display, EGLSurface surface,
                       Damage... damage) {
    EGLBoolean succeeded = EGL_FALSE;
    Observer::present(
        reinterpret_cast<std::uintptr_t>(surface), [&] { succeeded = real(display, surface, damage...); },
        [&] { return succeeded == EGL_TRUE ? egl_size(display, surface) : glm::ivec2(0); });
    return succeeded;
}

int note_swap_interval(int interval) {
    return this_process.swap_interval = interval != 0 ? 1 : 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): Khronos names these
#pragma GCC visibility push(default)
extern "C" {

void* glXGetProcAddress(const char* name) {
    static auto* const real = find_real_as<void*(const char*)>("glXGetProcAddress");
    return hook_or(name, real(name));
}

void* glXGetProcAddressARB(const char* name) {
    static auto* const real = find_real_as<void*(const char*)>("glXGetProcAddressARB");
    return hook_or(name, real(name));
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* name) {
    static auto* const real = find_real_as<void*(const char*)>("eglGetProcAddress");
    return reinterpret_cast<__eglMustCastToProperFunctionPointerType>(hook_or(name, real(name)));
}

XBool glXMakeCurrent(XDisplay* display, XId drawable, void* context) {
    static auto* const real = find_real_as<decltype(glXMakeCurrent)>("glXMakeCurrent");
    return change_context(context, [&] { return real(display, drawable, context); });
}

XBool glXMakeContextCurrent(XDisplay* display, XId draw, XId read, void* context) {
    static auto* const real = find_real_as<decltype(glXMakeContextCurrent)>("glXMakeContextCurrent");
    return change_context(context, [&] { return real(display, draw, read, context); });
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
    static auto* const real = find_real_as<decltype(eglMakeCurrent)>("eglMakeCurrent");
    return change_context(context, [&] { return real(display, draw, read, context); });
}

void glXSwapBuffers(XDisplay* display, XId drawable) {
    static auto* const real = find_real_as<void(XDisplay*, XId)>("glXSwapBuffers");
    Observer::present(drawable, [&] { real(display, drawable); }, [&] { return glx_size(display, drawable); });
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
    static auto* const real = find_real_as<decltype(eglSwapBuffers)>("eglSwapBuffers");
    return egl_present(real, display, surface);
}

EGLBoolean eglSwapBuffersWithDamageKHR(EGLDisplay display, EGLSurface surface, const EGLint* rects, EGLint count) {
    static auto* const real = find_real_as<decltype(eglSwapBuffersWithDamageKHR)>("eglSwapBuffersWithDamageKHR");
    return egl_present(real, display, surface, rects, count);
}

EGLBoolean eglSwapBuffersWithDamageEXT(EGLDisplay display, EGLSurface surface, const EGLint* rects, EGLint count) {
    static auto* const real = find_real_as<decltype(eglSwapBuffersWithDamageEXT)>("eglSwapBuffersWithDamageEXT");
    return egl_present(real, display, surface, rects, count);
}
}
#pragma GCC visibility pop

// clang-format off
SHEAF_HOOK(void, glXDestroyContext, (XDisplay* display, void* context), (display, context), ++this_process.contexts_destroyed)
SHEAF_HOOK(EGLBoolean, eglDestroyContext, (EGLDisplay display, EGLContext context), (display, context),
           ++this_process.contexts_destroyed)
SHEAF_HOOK(EGLBoolean, eglTerminate, (EGLDisplay display), (display), ++this_process.contexts_destroyed)
SHEAF_HOOK(EGLBoolean, eglReleaseThread, (), (), change_context(nullptr, [] { return 1; }))

SHEAF_HOOK(void, glXSwapIntervalEXT, (XDisplay* display, XId drawable, int interval), (display, drawable, interval),
           note_swap_interval(interval))
SHEAF_HOOK(int, glXSwapIntervalMESA, (int interval), (interval), note_swap_interval(interval))
SHEAF_HOOK(int, glXSwapIntervalSGI, (int interval), (interval), note_swap_interval(interval))
SHEAF_HOOK(EGLBoolean, eglSwapInterval, (EGLDisplay display, EGLint interval), (display, interval),
           note_swap_interval(interval))
// clang-format on
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace sheaf::watch
