// The hooks of the common calls that set state. Others go straight to the driver, and are neither counted nor timed.

#include <bit>

#include "watch/layer/hook.hpp"

namespace sheaf::watch {
namespace {

std::uint64_t bits_of(std::integral auto value) {
    return static_cast<std::uint64_t>(value);
}

std::uint64_t bits_of(GLfloat value) {
    return std::bit_cast<std::uint32_t>(value);
}

std::uint64_t bits_of(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

/// A piece of state is named by the enum with which glGet would read it, and by an index if it has several.
struct Key {
    GLenum name = 0;
    std::uint64_t index = 0;
};

void record(Inspection& inspection, Role role, Key key, auto... values) {
    inspection.set_state(role, fingerprint(key.name, key.index), fingerprint(bits_of(values)...));
}

StateCall sets(Role role, Key key, auto... values) {
    return StateCall([&](Inspection& inspection) { record(inspection, role, key, values...); });
}

StateCall sets_uniform(GLint location, auto... values) {
    return StateCall([&](Inspection& inspection) {
        record(inspection, Role::parameter, {GL_UNIFORM, fingerprint(inspection.bindings().program, location)},
               values...);
    });
}

StateCall sets_uniforms(GLint location, GLsizei count, int floats_each, const GLfloat* values) {
    return StateCall([&](Inspection& inspection) {
        // The driver reads nothing for location -1, so neither may this.
        const std::size_t floats =
            location >= 0 && count > 0 && values ? static_cast<std::size_t>(count) * floats_each : 0;
        const std::size_t print =
            std::hash<std::string_view>()({reinterpret_cast<const char*>(values), floats * sizeof(GLfloat)});
        record(inspection, Role::parameter, {GL_UNIFORM, fingerprint(inspection.bindings().program, location)}, print);
    });
}

/// A call whose effect depends on the state before it, so that it is never a repeat.
StateCall changes_matrix() {
    return StateCall([](Inspection& inspection) { ++inspection.submission().state_calls; });
}

/// Old OpenGL enables texturing for each unit.
StateCall switches(GLenum capability, bool on) {
    return StateCall([&](Inspection& inspection) {
        const bool by_unit = capability == GL_TEXTURE_2D || capability == GL_TEXTURE_CUBE_MAP ||
                             (capability >= GL_TEXTURE_GEN_S && capability <= GL_TEXTURE_GEN_Q);
        record(inspection, Role::capability, {capability, by_unit ? inspection.bindings().texture_unit : 0}, on);
    });
}

StateCall binds(Role role, GLenum name, GLuint Bindings::* binding, GLuint value) {
    return StateCall([&](Inspection& inspection) {
        inspection.bindings().*binding = value;
        if (binding == &Bindings::vertex_array && value != 0) inspection.bindings().client_arrays = false;
        record(inspection, role, {name}, value);
    });
}

/// `unit` is the active one if it is empty.
StateCall binds_texture(GLenum target, std::optional<GLuint> unit, GLuint texture) {
    return StateCall([&](Inspection& inspection) {
        Bindings& bindings = inspection.bindings();
        const GLuint index = unit.value_or(bindings.texture_unit);
        if (index < bindings.textures.size()) bindings.textures.at(index) = texture;
        record(inspection, Role::mesh, {target, fingerprint(index, GL_TEXTURE)}, texture);
    });
}

StateCall sets_in_vertex_array(Key key, auto... values) {
    return StateCall([&](Inspection& inspection) {
        record(inspection, Role::mesh, {key.name, fingerprint(key.index, inspection.bindings().vertex_array)},
               values...);
    });
}

StateCall binds_buffer(GLenum target, GLuint buffer) {
    if (target == GL_ARRAY_BUFFER) return binds(Role::selector, target, &Bindings::array_buffer, buffer);
    if (target == GL_ELEMENT_ARRAY_BUFFER) return sets_in_vertex_array({target}, buffer);
    return sets(Role::selector, {target}, buffer);
}

StateCall points(Key key, const void* pointer, auto... layout) {
    return StateCall([&](Inspection& inspection) {
        Bindings& bindings = inspection.bindings();
        bindings.client_arrays = bindings.array_buffer == 0;
        record(inspection, Role::mesh, {key.name, fingerprint(key.index, bindings.vertex_array)}, bindings.array_buffer,
               pointer, layout...);
    });
}

StateCall sets_viewport(GLint x, GLint y, GLsizei width, GLsizei height) {
    return StateCall([&](Inspection& inspection) {
        if (PassRecorder* passes = inspection.passes())
            passes->set_viewport(glm::ivec2(glm::uvec2(x, y) + glm::uvec2(width, height)));
        record(inspection, Role::material, {GL_VIEWPORT}, x, y, width, height);
    });
}

/// After a call that changes state behind the other hooks.
StateCall forgets_state() {
    return StateCall([](Inspection& inspection) { inspection.forget_state(); });
}

}  // namespace

// clang-format off
SHEAF_HOOK(void, glEnable, (GLenum capability), (capability), switches(capability, true))
SHEAF_HOOK(void, glDisable, (GLenum capability), (capability), switches(capability, false))
SHEAF_HOOK(void, glBlendFunc, (GLenum from, GLenum to), (from, to),
           sets(Role::material, {GL_BLEND_SRC}, from, to, from, to))
SHEAF_HOOK(void, glBlendFuncSeparate, (GLenum from, GLenum to, GLenum alpha_from, GLenum alpha_to),
           (from, to, alpha_from, alpha_to), sets(Role::material, {GL_BLEND_SRC}, from, to, alpha_from, alpha_to))
SHEAF_HOOK(void, glBlendEquation, (GLenum mode), (mode), sets(Role::material, {GL_BLEND_EQUATION}, mode))
SHEAF_HOOK(void, glDepthFunc, (GLenum test), (test), sets(Role::material, {GL_DEPTH_FUNC}, test))
SHEAF_HOOK(void, glDepthMask, (GLboolean on), (on), sets(Role::material, {GL_DEPTH_WRITEMASK}, on))
SHEAF_HOOK(void, glColorMask, (GLboolean r, GLboolean g, GLboolean b, GLboolean a), (r, g, b, a),
           sets(Role::material, {GL_COLOR_WRITEMASK}, r, g, b, a))
SHEAF_HOOK(void, glCullFace, (GLenum side), (side), sets(Role::material, {GL_CULL_FACE_MODE}, side))
SHEAF_HOOK(void, glFrontFace, (GLenum winding), (winding), sets(Role::material, {GL_FRONT_FACE}, winding))
SHEAF_HOOK(void, glStencilFunc, (GLenum test, GLint value, GLuint mask), (test, value, mask),
           sets(Role::material, {GL_STENCIL_FUNC}, test, value, mask))
SHEAF_HOOK(void, glScissor, (GLint x, GLint y, GLsizei width, GLsizei height), (x, y, width, height),
           sets(Role::material, {GL_SCISSOR_BOX}, x, y, width, height))
SHEAF_HOOK(void, glViewport, (GLint x, GLint y, GLsizei width, GLsizei height), (x, y, width, height),
           sets_viewport(x, y, width, height))
SHEAF_HOOK(void, glPopAttrib, (), (), forgets_state())
SHEAF_HOOK(void, glPopClientAttrib, (), (), forgets_state())

SHEAF_HOOK(void, glUseProgram, (GLuint program), (program),
           binds(Role::material, GL_CURRENT_PROGRAM, &Bindings::program, program))
SHEAF_HOOK(void, glUseProgramObjectARB, (GLuint program), (program),
           binds(Role::material, GL_CURRENT_PROGRAM, &Bindings::program, program))
SHEAF_HOOKS(OES, void, glBindVertexArray, (GLuint array), (array),
            binds(Role::mesh, GL_VERTEX_ARRAY_BINDING, &Bindings::vertex_array, array))
SHEAF_HOOKS(ARB, void, glActiveTexture, (GLenum unit), (unit),
            binds(Role::selector, GL_ACTIVE_TEXTURE, &Bindings::texture_unit, unit - GL_TEXTURE0))
SHEAF_HOOK(void, glBindTexture, (GLenum target, GLuint texture), (target, texture), binds_texture(target, {}, texture))
SHEAF_HOOK(void, glBindTextureUnit, (GLuint unit, GLuint texture), (unit, texture),
           binds_texture(GL_TEXTURE_2D, unit, texture))
SHEAF_HOOK(void, glBindSampler, (GLuint unit, GLuint sampler), (unit, sampler),
           sets(Role::mesh, {GL_SAMPLER_BINDING, unit}, sampler))
SHEAF_HOOKS(ARB, void, glBindBuffer, (GLenum target, GLuint buffer), (target, buffer), binds_buffer(target, buffer))
SHEAF_HOOK(void, glBindBufferBase, (GLenum target, GLuint index, GLuint buffer), (target, index, buffer),
           sets(Role::parameter, {target, index + 1}, buffer))
SHEAF_HOOK(void, glBindBufferRange, (GLenum target, GLuint index, GLuint buffer, GLintptr offset, GLsizeiptr size),
           (target, index, buffer, offset, size), sets(Role::parameter, {target, index + 1}, buffer, offset, size))

SHEAF_HOOK(void, glBindVertexBuffer, (GLuint index, GLuint buffer, GLintptr offset, GLsizei stride),
           (index, buffer, offset, stride),
           sets_in_vertex_array({GL_VERTEX_BINDING_BUFFER, index}, buffer, offset, stride))
SHEAF_HOOKS(ARB, void, glEnableVertexAttribArray, (GLuint index), (index),
            sets_in_vertex_array({GL_VERTEX_ATTRIB_ARRAY_ENABLED, index}, true))
SHEAF_HOOKS(ARB, void, glDisableVertexAttribArray, (GLuint index), (index),
            sets_in_vertex_array({GL_VERTEX_ATTRIB_ARRAY_ENABLED, index}, false))
SHEAF_HOOKS(ARB, void, glVertexAttribPointer,
            (GLuint index, GLint size, GLenum type, GLboolean normalized, GLsizei stride, const void* pointer),
            (index, size, type, normalized, stride, pointer),
            points({GL_VERTEX_ATTRIB_ARRAY_POINTER, index}, pointer, size, type, normalized, stride))
SHEAF_HOOK(void, glVertexPointer, (GLint size, GLenum type, GLsizei stride, const void* pointer),
           (size, type, stride, pointer), points({GL_VERTEX_ARRAY_POINTER}, pointer, size, type, stride))

SHEAF_HOOKS(ARB, void, glUniform1i, (GLint location, GLint x), (location, x), sets_uniform(location, x))
SHEAF_HOOK(void, glUniform1ui, (GLint location, GLuint x), (location, x), sets_uniform(location, x))
SHEAF_HOOKS(ARB, void, glUniform1f, (GLint location, GLfloat x), (location, x), sets_uniform(location, x))
SHEAF_HOOKS(ARB, void, glUniform2f, (GLint location, GLfloat x, GLfloat y), (location, x, y),
            sets_uniform(location, x, y))
SHEAF_HOOKS(ARB, void, glUniform3f, (GLint location, GLfloat x, GLfloat y, GLfloat z), (location, x, y, z),
            sets_uniform(location, x, y, z))
SHEAF_HOOKS(ARB, void, glUniform4f, (GLint location, GLfloat x, GLfloat y, GLfloat z, GLfloat w),
            (location, x, y, z, w), sets_uniform(location, x, y, z, w))
SHEAF_HOOKS(ARB, void, glUniform2fv, (GLint location, GLsizei count, const GLfloat* values), (location, count, values),
            sets_uniforms(location, count, 2, values))
SHEAF_HOOKS(ARB, void, glUniform3fv, (GLint location, GLsizei count, const GLfloat* values), (location, count, values),
            sets_uniforms(location, count, 3, values))
SHEAF_HOOKS(ARB, void, glUniform4fv, (GLint location, GLsizei count, const GLfloat* values), (location, count, values),
            sets_uniforms(location, count, 4, values))
SHEAF_HOOKS(ARB, void, glUniformMatrix3fv, (GLint location, GLsizei count, GLboolean transpose, const GLfloat* values),
            (location, count, transpose, values), sets_uniforms(location, count, 9, values))
SHEAF_HOOKS(ARB, void, glUniformMatrix4fv, (GLint location, GLsizei count, GLboolean transpose, const GLfloat* values),
            (location, count, transpose, values), sets_uniforms(location, count, 16, values))

SHEAF_HOOK(void, glPushMatrix, (), (), changes_matrix())
SHEAF_HOOK(void, glPopMatrix, (), (), changes_matrix())
SHEAF_HOOK(void, glLoadMatrixf, (const GLfloat* matrix), (matrix), changes_matrix())
SHEAF_HOOK(void, glMultMatrixf, (const GLfloat* matrix), (matrix), changes_matrix())
SHEAF_HOOK(void, glTranslatef, (GLfloat x, GLfloat y, GLfloat z), (x, y, z), changes_matrix())
SHEAF_HOOK(void, glScalef, (GLfloat x, GLfloat y, GLfloat z), (x, y, z), changes_matrix())
SHEAF_HOOK(void, glRotatef, (GLfloat angle, GLfloat x, GLfloat y, GLfloat z), (angle, x, y, z), changes_matrix())
// clang-format on

}  // namespace sheaf::watch
