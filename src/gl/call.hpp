#pragma once

#include <cstdint>
#include <type_traits>

#include <epoxy/gl.h>

namespace sheaf::gl {

/// GL calls made on this thread that no device has yet been charged for.
inline thread_local std::uint64_t uncharged_calls = 0;

/// Makes a GL call and counts it. Sheaf calls OpenGL in no other way.
template <typename Result, typename... Parameters>
Result call(Result (*function)(Parameters...), std::type_identity_t<Parameters>... arguments) {
    ++uncharged_calls;
    return function(arguments...);
}

/// The name that a `glCreate*s` function makes.
template <typename Create, typename... Target>
GLuint create_one(Create create, Target... target) {
    GLuint name = 0;
    call(create, target..., 1, &name);
    return name;
}

inline GLint get_integer(GLenum name) {
    GLint value = 0;
    call(glGetIntegerv, name, &value);
    return value;
}

/// GL takes an offset into a bound buffer in the guise of a pointer.
inline void* as_pointer(std::size_t offset) {
    return reinterpret_cast<void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace sheaf::gl
