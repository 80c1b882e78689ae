// The hooks of the calls that move data to the GPU or wait for it, and of those that compile shaders.

#include <algorithm>

#include "watch/layer/hook.hpp"

namespace sheaf::watch {
namespace {

int bytes_per_pixel(GLenum format, GLenum type) {
    int channels = 4;
    if (format == GL_RGB || format == GL_BGR) channels = 3;
    if (format == GL_RG || format == GL_LUMINANCE_ALPHA) channels = 2;
    if (format == GL_RED || format == GL_ALPHA || format == GL_LUMINANCE || format == GL_DEPTH_COMPONENT) channels = 1;
    if (type == GL_UNSIGNED_BYTE || type == GL_BYTE) return channels;
    if (type == GL_UNSIGNED_SHORT || type == GL_SHORT || type == GL_HALF_FLOAT) return 2 * channels;
    if (type == GL_UNSIGNED_INT || type == GL_INT || type == GL_FLOAT) return 4 * channels;
    return type == GL_UNSIGNED_SHORT_5_6_5 || type == GL_UNSIGNED_SHORT_4_4_4_4 || type == GL_UNSIGNED_SHORT_5_5_5_1
               ? 2
               : 4;
}

UploadCall uploads_pixels(GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLenum type) {
    const auto side = [](GLsizei pixels) { return std::clamp<std::int64_t>(pixels, 0, 65'536); };
    return {GL_TEXTURE, side(width) * side(height) * side(depth) * bytes_per_pixel(format, type)};
}

/// A map for reading waits for results; one for writing is an upload, and so is its wait for a buffer in use.
struct MapCall {
    MapCall(const Caller& caller, GLenum target, bool reads, GLsizeiptr bytes)
        : read(caller, reads ? Wait::result : Wait::none) {
        if (!reads) upload.emplace(target, bytes);
    }

    SlowCall read;
    std::optional<UploadCall> upload;
};

MapCall maps_range(const Caller& caller, GLenum target, GLsizeiptr bytes, GLbitfield access) {
    return {caller, target, (access & GL_MAP_READ_BIT) != 0, (access & GL_MAP_PERSISTENT_BIT) != 0 ? 0 : bytes};
}

Wait wait_for(GLsync fence) {
    const Observer* observer = Observer::active();
    return observer && observer->fenced_this_frame(fence) ? Wait::result : Wait::old_frame;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): Khronos names it
extern "C" [[gnu::visibility("default")]] GLsync glFenceSync(GLenum condition, GLbitfield flags) {
    static auto* const real = find_real_as<decltype(glFenceSync)>("glFenceSync");
    const SlowCall call({"glFenceSync", __builtin_return_address(0)}, Wait::old_frame);  // it may flush
    GLsync fence = real(condition, flags);
    if (Observer* observer = Observer::active()) observer->note_fence(fence);
    return fence;
}

// clang-format off
SHEAF_HOOK(void, glFinish, (), (), SlowCall(caller, Wait::result))
SHEAF_HOOK(void, glFlush, (), (), SlowCall(caller, Wait::old_frame))
SHEAF_HOOK(GLenum, glClientWaitSync, (GLsync fence, GLbitfield flags, GLuint64 timeout), (fence, flags, timeout),
           SlowCall(caller, wait_for(fence)))
SHEAF_HOOKS(ARB, void, glGetQueryObjectiv, (GLuint query, GLenum what, GLint* result), (query, what, result),
            SlowCall(caller, Wait::result))
SHEAF_HOOKS(ARB, void, glGetQueryObjectuiv, (GLuint query, GLenum what, GLuint* result), (query, what, result),
            SlowCall(caller, Wait::result))
// NOLINTNEXTLINE(readability-identifier-naming): only the GLES headers declare it
SHEAF_HOOK(void, glGetQueryObjectuivEXT, (GLuint query, GLenum what, GLuint* result), (query, what, result),
           SlowCall(caller, Wait::result))
SHEAF_HOOKS(EXT, void, glGetQueryObjecti64v, (GLuint query, GLenum what, GLint64* result), (query, what, result),
            SlowCall(caller, Wait::result))
SHEAF_HOOKS(EXT, void, glGetQueryObjectui64v, (GLuint query, GLenum what, GLuint64* result), (query, what, result),
            SlowCall(caller, Wait::result))
SHEAF_HOOK(void, glReadPixels,
           (GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* pixels),
           (x, y, width, height, format, type, pixels), SlowCall(caller, Wait::pixels))
SHEAF_HOOK(void, glGetTexImage, (GLenum target, GLint level, GLenum format, GLenum type, void* pixels),
           (target, level, format, type, pixels), SlowCall(caller, Wait::pixels))
SHEAF_HOOK(void, glGetTextureImage, (GLuint texture, GLint level, GLenum format, GLenum type, GLsizei size, void* pixels),
           (texture, level, format, type, size, pixels), SlowCall(caller, Wait::pixels))
SHEAF_HOOKS(ARB, void, glGetBufferSubData, (GLenum target, GLintptr offset, GLsizeiptr size, void* data),
            (target, offset, size, data), SlowCall(caller, Wait::result))
SHEAF_HOOK(void, glGetNamedBufferSubData, (GLuint buffer, GLintptr offset, GLsizeiptr size, void* data),
           (buffer, offset, size, data), SlowCall(caller, Wait::result))

SHEAF_HOOKS(ARB, void*, glMapBuffer, (GLenum target, GLenum access), (target, access),
            MapCall(caller, target, access != GL_WRITE_ONLY, 0))
SHEAF_HOOK(void*, glMapNamedBuffer, (GLuint buffer, GLenum access), (buffer, access),
           MapCall(caller, 0, access != GL_WRITE_ONLY, 0))
SHEAF_HOOKS(EXT, void*, glMapBufferRange, (GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access),
            (target, offset, size, access), maps_range(caller, target, size, access))
SHEAF_HOOK(void*, glMapNamedBufferRange, (GLuint buffer, GLintptr offset, GLsizeiptr size, GLbitfield access),
           (buffer, offset, size, access), maps_range(caller, 0, size, access))

SHEAF_HOOKS(ARB, void, glBufferData, (GLenum target, GLsizeiptr size, const void* data, GLenum usage),
            (target, size, data, usage), UploadCall(target, data ? size : 0))
SHEAF_HOOKS(ARB, void, glBufferSubData, (GLenum target, GLintptr offset, GLsizeiptr size, const void* data),
            (target, offset, size, data), UploadCall(target, size))
SHEAF_HOOK(void, glNamedBufferData, (GLuint buffer, GLsizeiptr size, const void* data, GLenum usage),
           (buffer, size, data, usage), UploadCall(0, data ? size : 0))
SHEAF_HOOK(void, glNamedBufferSubData, (GLuint buffer, GLintptr offset, GLsizeiptr size, const void* data),
           (buffer, offset, size, data), UploadCall(0, size))
SHEAF_HOOK(void, glTexImage2D,
           (GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLint border, GLenum format,
            GLenum type, const void* pixels), (target, level, internal, width, height, border, format, type, pixels),
           uploads_pixels(width, height, pixels ? 1 : 0, format, type))
SHEAF_HOOK(void, glTexSubImage2D,
           (GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
            const void* pixels), (target, level, x, y, width, height, format, type, pixels),
           uploads_pixels(width, height, 1, format, type))
SHEAF_HOOK(void, glTextureSubImage2D,
           (GLuint texture, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
            const void* pixels), (texture, level, x, y, width, height, format, type, pixels),
           uploads_pixels(width, height, 1, format, type))
SHEAF_HOOK(void, glTexSubImage3D,
           (GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width, GLsizei height, GLsizei depth,
            GLenum format, GLenum type, const void* pixels),
           (target, level, x, y, z, width, height, depth, format, type, pixels),
           uploads_pixels(width, height, depth, format, type))
SHEAF_HOOK(void, glTextureSubImage3D,
           (GLuint texture, GLint level, GLint x, GLint y, GLint z, GLsizei width, GLsizei height, GLsizei depth,
            GLenum format, GLenum type, const void* pixels),
           (texture, level, x, y, z, width, height, depth, format, type, pixels),
           uploads_pixels(width, height, depth, format, type))
SHEAF_HOOKS(ARB, void, glCompressedTexImage2D,
            (GLenum target, GLint level, GLenum format, GLsizei width, GLsizei height, GLint border, GLsizei size,
             const void* data), (target, level, format, width, height, border, size, data), UploadCall(target, size))
SHEAF_HOOKS(ARB, void, glCompressedTexSubImage2D,
            (GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLsizei size,
             const void* data), (target, level, x, y, width, height, format, size, data), UploadCall(target, size))

SHEAF_HOOKS(ARB, void, glCompileShader, (GLuint shader), (shader), SlowCall(caller, Wait::compile))
SHEAF_HOOKS(ARB, void, glLinkProgram, (GLuint program), (program), SlowCall(caller, Wait::compile))
SHEAF_HOOK(GLuint, glCreateShaderProgramv, (GLenum stage, GLsizei count, const GLchar* const* sources),
           (stage, count, sources), SlowCall(caller, Wait::compile))
SHEAF_HOOK(void, glProgramStringARB, (GLenum target, GLenum format, GLsizei length, const void* source),
           (target, format, length, source), SlowCall(caller, Wait::compile))
// clang-format on

}  // namespace sheaf::watch
