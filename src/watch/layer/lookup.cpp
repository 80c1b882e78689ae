#include "watch/layer/lookup.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <dlfcn.h>

namespace sheaf::watch {
namespace {

/// All of these lead to the driver of the current context, so it does not matter which of them a function is from.
constexpr std::array system_libraries{"libGLX.so.0",    "libEGL.so.1",    "libGL.so.1",
                                      "libOpenGL.so.0", "libGLESv2.so.2", "libGLESv1_CM.so.1"};

using Dlsym = void*(void*, const char*) noexcept;

Dlsym* real_dlsym() {
    static Dlsym* const function = [] {
        void* found = nullptr;
        // glibc 2.34 moved it; before that its version is the architecture's first: x86-64, AArch64, x86.
        for (const char* version : {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.0"}) {
            if (!found) found = dlvsym(RTLD_NEXT, "dlsym", version);
        }
        return reinterpret_cast<Dlsym*>(found);
    }();
    return function;
}

/// The layer's own failed look-ups are not the program's errors.
void forget_misses() {
    dlerror();  // NOLINT(concurrency-mt-unsafe): glibc keeps it for each thread
}

/// Null if the library is not loaded, or lacks the name.
void* find_in(const char* library, const char* name) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    void* found = handle ? real_dlsym()(handle, name) : nullptr;
    // Hooks keep what is found, so its library stays loaded even if the program closes it.
    if (handle && !found) dlclose(handle);
    return found;
}

void* find_exported(const char* name) {
    for (const char* library : system_libraries) {
        if (void* found = find_in(library, name)) return found;
    }
    return nullptr;
}

bool is_from_system_library(void* function, const char* name) {
    return std::ranges::any_of(system_libraries,
                               [&](const char* library) { return find_in(library, name) == function; });
}

/// This library's exports are its table of hooks.
void* hook_named(std::string_view name) {
    const std::size_t prefix = name.starts_with("egl") ? 3 : 2;
    if (name.size() <= prefix || name.substr(prefix - 2, 2) != "gl" || name[prefix] < 'A' || name[prefix] > 'Z')
        return nullptr;
    Dl_info self{};
    dladdr(reinterpret_cast<void*>(&hook_named), &self);
    void* hook = find_in(self.dli_fname, name.data());
    forget_misses();
    return hook;
}

/// Another implementation that a program brings along, such as ANGLE, is left alone: it calls the system's in the end.
[[gnu::noinline]] void* look_up_hooked(void* handle, const char* name, void* hook) {
    void* found = real_dlsym()(handle, name);
    if (!found) return nullptr;
    // This library exports the name even in a program that has not loaded the real thing.
    if (found == hook) return find_exported(name) || real_dlsym()(RTLD_NEXT, name) ? hook : nullptr;
    const bool hooked = is_from_system_library(found, name);
    forget_misses();
    return hooked ? hook : found;
}

}  // namespace

void* find_real(const char* name) {
    void* found = real_dlsym()(RTLD_NEXT, name);
    // Even where the next library has it, this keeps the system's loaded.
    if (void* exported = find_exported(name); !found) found = exported;
    for (const char* loader : {"glXGetProcAddressARB", "eglGetProcAddress"}) {
        auto* get_address = reinterpret_cast<void* (*)(const char*)>(found ? nullptr : find_exported(loader));
        if (get_address) found = get_address(name);
    }
    forget_misses();
    return found;
}

void* hook_or(const char* name, void* real) {
    void* hook = real ? hook_named(name) : nullptr;
    return hook ? hook : real;
}

}  // namespace sheaf::watch

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved names
extern "C" [[gnu::visibility("default")]] void* dlsym(void* handle, const char* name) noexcept {
    void* hook = handle == RTLD_NEXT ? nullptr : sheaf::watch::hook_named(name);
    if (hook) return sheaf::watch::look_up_hooked(handle, name, hook);
    // A tail call, because the answer depends on which library asks.
    return sheaf::watch::real_dlsym()(handle, name);
}
