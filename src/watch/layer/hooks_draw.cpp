// The hooks of the calls that give the GPU work, and of those that divide it into passes.

#include "watch/layer/hook.hpp"

namespace sheaf::watch {
namespace {

std::uint64_t vertex_count(GLsizei count, GLsizei instances = 1) {
    return count > 0 && instances > 0 ? static_cast<std::uint64_t>(count) * instances : 0;
}

Geometry arrays(GLenum mode, GLint first, GLsizei count, GLsizei instances = 1) {
    return {fingerprint(mode, first, count), vertex_count(count, instances), instances == 1};
}

Geometry elements(GLenum mode, GLsizei count, const void* indices, GLint base = 0, GLsizei instances = 1) {
    return {fingerprint(mode, count, reinterpret_cast<std::uintptr_t>(indices), base), vertex_count(count, instances),
            instances == 1};
}

/// How large a display list is cannot be told, so it is taken to be too large to batch.
Geometry display_list(GLuint list) {
    return {.range = fingerprint(list), .vertices = 1000};
}

constexpr Geometry many{.mergeable = false};

/// The time from glBegin to glEnd is one draw, taken to be a small one.
struct ImmediateDraw {
    Caller caller;
    Clock::time_point start;
};
constinit thread_local ImmediateDraw immediate_draw;

bool begin_immediate(const Caller& caller) {
    Inspection* inspection = count_draw();
    if (!inspection) return false;
    inspection->before_draw({.vertices = 4});
    immediate_draw = {caller, Clock::now()};
    return true;
}

struct EndImmediate {
    ~EndImmediate() {
        if (Inspection* inspection = active_inspection())
            inspection->after_draw(immediate_draw.caller, ms_since(immediate_draw.start));
    }
};

/// Gives `use` the passes of the inspected frame, if this is one.
bool with_passes(const auto& use) {
    const Inspection* inspection = active_inspection();
    PassRecorder* passes = inspection ? inspection->passes() : nullptr;
    if (passes) use(*passes);
    return passes != nullptr;
}

bool end_pass() {
    return with_passes([](PassRecorder& passes) { passes.end_pass(); });
}

bool bind_framebuffer(GLenum target, GLuint framebuffer) {
    return target != GL_READ_FRAMEBUFFER && with_passes([&](PassRecorder& passes) { passes.before_bind(framebuffer); });
}

bool push_group(GLsizei length, const GLchar* name) {
    if (!name) return false;
    return with_passes(
        [&](PassRecorder& passes) { passes.push_group(length < 0 ? name : std::string_view(name, length)); });
}

bool pop_group() {
    return with_passes([](PassRecorder& passes) { passes.pop_group(); });
}

/// Even a thread that no longer presents may have been left with a pass's queries open.
bool yield_statistic(GLenum target) {
    if (target == GL_ANY_SAMPLES_PASSED || target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE) target = GL_SAMPLES_PASSED;
    if (target == GL_SAMPLES_PASSED) program_counts_samples.store(true, std::memory_order_relaxed);
    const Inspection* inspection =
        this_thread.observer && !this_thread.compiling_list ? this_thread.observer->inspection() : nullptr;
    PassRecorder* passes = inspection ? inspection->passes() : nullptr;
    if (passes) passes->before_query(target);
    return passes != nullptr;
}

}  // namespace

// clang-format off
SHEAF_HOOKS(EXT, void, glDrawArrays, (GLenum mode, GLint first, GLsizei count), (mode, first, count),
            DrawCall(caller, arrays(mode, first, count)))
SHEAF_HOOKS(ARB, void, glDrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei copies),
            (mode, first, count, copies), DrawCall(caller, arrays(mode, first, count, copies)))
SHEAF_HOOK(void, glDrawArraysInstancedEXT, (GLenum mode, GLint first, GLsizei count, GLsizei copies),
           (mode, first, count, copies), DrawCall(caller, arrays(mode, first, count, copies)))
SHEAF_HOOK(void, glDrawArraysInstancedBaseInstance,
           (GLenum mode, GLint first, GLsizei count, GLsizei copies, GLuint first_copy),
           (mode, first, count, copies, first_copy), DrawCall(caller, arrays(mode, first, count, copies)))

SHEAF_HOOK(void, glDrawElements, (GLenum mode, GLsizei count, GLenum type, const void* indices),
           (mode, count, type, indices), DrawCall(caller, elements(mode, count, indices)))
SHEAF_HOOKS(OES, void, glDrawElementsBaseVertex,
            (GLenum mode, GLsizei count, GLenum type, const void* indices, GLint base),
            (mode, count, type, indices, base), DrawCall(caller, elements(mode, count, indices, base)))
SHEAF_HOOKS(EXT, void, glDrawRangeElements,
            (GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type, const void* indices),
            (mode, start, end, count, type, indices), DrawCall(caller, elements(mode, count, indices)))
SHEAF_HOOK(void, glDrawRangeElementsBaseVertex,
           (GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type, const void* indices, GLint base),
           (mode, start, end, count, type, indices, base), DrawCall(caller, elements(mode, count, indices, base)))
SHEAF_HOOKS(ARB, void, glDrawElementsInstanced,
            (GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei copies),
            (mode, count, type, indices, copies), DrawCall(caller, elements(mode, count, indices, 0, copies)))
SHEAF_HOOK(void, glDrawElementsInstancedEXT,
           (GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei copies),
           (mode, count, type, indices, copies), DrawCall(caller, elements(mode, count, indices, 0, copies)))
SHEAF_HOOK(void, glDrawElementsInstancedBaseVertex,
           (GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei copies, GLint base),
           (mode, count, type, indices, copies, base), DrawCall(caller, elements(mode, count, indices, base, copies)))
SHEAF_HOOK(void, glDrawElementsInstancedBaseInstance,
           (GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei copies, GLuint first_copy),
           (mode, count, type, indices, copies, first_copy),
           DrawCall(caller, elements(mode, count, indices, 0, copies)))
SHEAF_HOOK(void, glDrawElementsInstancedBaseVertexBaseInstance,
           (GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei copies, GLint base, GLuint first),
           (mode, count, type, indices, copies, base, first),
           DrawCall(caller, elements(mode, count, indices, base, copies)))

SHEAF_HOOKS(EXT, void, glMultiDrawArrays, (GLenum mode, const GLint* firsts, const GLsizei* counts, GLsizei draws),
            (mode, firsts, counts, draws), DrawCall(caller, many))
SHEAF_HOOKS(EXT, void, glMultiDrawElements,
            (GLenum mode, const GLsizei* counts, GLenum type, const void* const* indices, GLsizei draws),
            (mode, counts, type, indices, draws), DrawCall(caller, many))
SHEAF_HOOK(void, glMultiDrawElementsBaseVertex,
           (GLenum mode, const GLsizei* counts, GLenum type, const void* const* indices, GLsizei draws,
            const GLint* bases), (mode, counts, type, indices, draws, bases), DrawCall(caller, many))
SHEAF_HOOK(void, glDrawArraysIndirect, (GLenum mode, const void* draw), (mode, draw), DrawCall(caller, many))
SHEAF_HOOK(void, glDrawElementsIndirect, (GLenum mode, GLenum type, const void* draw), (mode, type, draw),
           DrawCall(caller, many))
SHEAF_HOOKS(EXT, void, glMultiDrawArraysIndirect, (GLenum mode, const void* draws, GLsizei count, GLsizei stride),
            (mode, draws, count, stride), DrawCall(caller, many))
SHEAF_HOOKS(EXT, void, glMultiDrawElementsIndirect,
            (GLenum mode, GLenum type, const void* draws, GLsizei count, GLsizei stride),
            (mode, type, draws, count, stride), DrawCall(caller, many))
SHEAF_HOOKS(ARB, void, glMultiDrawArraysIndirectCount,
            (GLenum mode, const void* draws, GLintptr count, GLsizei most, GLsizei stride),
            (mode, draws, count, most, stride), DrawCall(caller, many))
SHEAF_HOOKS(ARB, void, glMultiDrawElementsIndirectCount,
            (GLenum mode, GLenum type, const void* draws, GLintptr count, GLsizei most, GLsizei stride),
            (mode, type, draws, count, most, stride), DrawCall(caller, many))
SHEAF_HOOK(void, glDrawTransformFeedback, (GLenum mode, GLuint feedback), (mode, feedback), DrawCall(caller, many))

SHEAF_HOOK(void, glBegin, (GLenum mode), (mode), begin_immediate(caller))
SHEAF_HOOK(void, glEnd, (), (), EndImmediate())
SHEAF_HOOK(void, glRectf, (GLfloat x1, GLfloat y1, GLfloat x2, GLfloat y2), (x1, y1, x2, y2),
           DrawCall(caller, {.vertices = 4}))
SHEAF_HOOK(void, glRecti, (GLint x1, GLint y1, GLint x2, GLint y2), (x1, y1, x2, y2), DrawCall(caller, {.vertices = 4}))
SHEAF_HOOK(void, glCallList, (GLuint list), (list), DrawCall(caller, display_list(list)))
SHEAF_HOOK(void, glCallLists, (GLsizei count, GLenum type, const void* lists), (count, type, lists),
           DrawCall(caller, many))
SHEAF_HOOK(void, glNewList, (GLuint list, GLenum mode), (list, mode), this_thread.compiling_list = list != 0)
SHEAF_HOOK(void, glEndList, (), (), this_thread.compiling_list = false)

SHEAF_HOOK(void, glClear, (GLbitfield buffers), (buffers), WorkCall())
SHEAF_HOOK(void, glClearBufferfv, (GLenum buffer, GLint index, const GLfloat* value), (buffer, index, value), WorkCall())
SHEAF_HOOK(void, glClearBufferfi, (GLenum buffer, GLint index, GLfloat depth, GLint stencil),
           (buffer, index, depth, stencil), WorkCall())
SHEAF_HOOKS(EXT, void, glBlitFramebuffer,
            (GLint x0, GLint y0, GLint x1, GLint y1, GLint u0, GLint v0, GLint u1, GLint v1, GLbitfield buffers,
             GLenum filter), (x0, y0, x1, y1, u0, v0, u1, v1, buffers, filter), WorkCall())
SHEAF_HOOK(void, glBlitNamedFramebuffer,
           (GLuint from, GLuint to, GLint x0, GLint y0, GLint x1, GLint y1, GLint u0, GLint v0, GLint u1, GLint v1,
            GLbitfield buffers, GLenum filter), (from, to, x0, y0, x1, y1, u0, v0, u1, v1, buffers, filter), WorkCall())
SHEAF_HOOK(void, glDispatchCompute, (GLuint x, GLuint y, GLuint z), (x, y, z), WorkCall(1))
SHEAF_HOOK(void, glDispatchComputeIndirect, (GLintptr groups), (groups), WorkCall(1))

SHEAF_HOOKS(EXT, void, glBindFramebuffer, (GLenum target, GLuint framebuffer), (target, framebuffer),
            bind_framebuffer(target, framebuffer))
SHEAF_HOOK(void, glFramebufferTexture, (GLenum target, GLenum point, GLuint texture, GLint level),
           (target, point, texture, level), end_pass())
SHEAF_HOOKS(EXT, void, glFramebufferTexture2D, (GLenum target, GLenum point, GLenum face, GLuint texture, GLint level),
            (target, point, face, texture, level), end_pass())
SHEAF_HOOK(void, glFramebufferTextureLayer, (GLenum target, GLenum point, GLuint texture, GLint level, GLint layer),
           (target, point, texture, level, layer), end_pass())
SHEAF_HOOKS(KHR, void, glPushDebugGroup, (GLenum source, GLuint id, GLsizei length, const GLchar* name),
            (source, id, length, name), push_group(length, name))
SHEAF_HOOKS(KHR, void, glPopDebugGroup, (), (), pop_group())
SHEAF_HOOKS(ARB, void, glBeginQuery, (GLenum target, GLuint query), (target, query), yield_statistic(target))
SHEAF_HOOK(void, glBeginQueryIndexed, (GLenum target, GLuint index, GLuint query), (target, index, query),
           yield_statistic(target))
SHEAF_HOOK(void, glBeginOcclusionQueryNV, (GLuint query), (query), yield_statistic(GL_SAMPLES_PASSED))
// clang-format on

}  // namespace sheaf::watch
