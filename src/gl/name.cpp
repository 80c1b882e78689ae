#include "gl/name.hpp"

#include <array>

#include "gl/call.hpp"
#include "gl/context.hpp"

namespace sheaf::gl {
namespace {

void delete_object(ObjectKind kind, std::uintptr_t wide_name) {
    const auto name = static_cast<GLuint>(wide_name);
    switch (kind) {
        case ObjectKind::buffer: call(glDeleteBuffers, 1, &name); break;
        case ObjectKind::texture: call(glDeleteTextures, 1, &name); break;
        case ObjectKind::sampler: call(glDeleteSamplers, 1, &name); break;
        case ObjectKind::framebuffer: call(glDeleteFramebuffers, 1, &name); break;
        case ObjectKind::vertex_array: call(glDeleteVertexArrays, 1, &name); break;
        case ObjectKind::program: call(glDeleteProgram, name); break;
        case ObjectKind::query: call(glDeleteQueries, 1, &name); break;
        case ObjectKind::fence: call(glDeleteSync, static_cast<GLsync>(as_pointer(wide_name))); break;
    }
}

}  // namespace

bool Discards::delete_all() {
    bool bindable = false;
    for (const auto& [kind, name] : objects_) {
        delete_object(kind, name);
        bindable |= kind != ObjectKind::fence && kind != ObjectKind::query;
    }
    objects_.clear();
    return bindable;
}

Name::Name(Context& context, ObjectKind kind, std::uintptr_t name, std::string_view label)
    : context_(&context), kind_(kind), name_(name) {
    if (label.empty()) return;
    constexpr std::array<GLenum, 7> identifiers{GL_BUFFER,       GL_TEXTURE, GL_SAMPLER, GL_FRAMEBUFFER,
                                                GL_VERTEX_ARRAY, GL_PROGRAM, GL_QUERY};
    label = label.substr(0, 255);  // the least GL_MAX_LABEL_LENGTH is 256
    call(glObjectLabel, identifiers.at(static_cast<std::size_t>(kind)), get(), static_cast<GLsizei>(label.size()),
         label.data());
}

Name::~Name() {
    if (name_ != 0 && !borrowed_) context_->discards().add(kind_, name_);
}

}  // namespace sheaf::gl
