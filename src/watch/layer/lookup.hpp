#pragma once

namespace sheaf::watch {

/// The GL, GLX or EGL function that the program would have called without this library; null if there is none.
void* find_real(const char* name);

template <typename Function>
Function* find_real_as(const char* name) {
    return reinterpret_cast<Function*>(find_real(name));
}

/// What to give a program that asked GetProcAddress for `name`, and would have got `real`.
void* hook_or(const char* name, void* real);

}  // namespace sheaf::watch
