#include "gl/vertex_array.hpp"

#include <array>

#include "gl/call.hpp"

namespace sheaf::gl {

VertexArray::VertexArray(Context& context, std::string_view label)
    : name_(context, ObjectKind::vertex_array, create_one(glCreateVertexArrays), label) {}

void VertexArray::declare_stream(std::uint32_t stream, std::span<const Attribute> attributes, bool per_instance) const {
    constexpr std::array<GLenum, 6> types{GL_FLOAT, GL_UNSIGNED_BYTE,  GL_UNSIGNED_SHORT,
                                          GL_SHORT, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT};
    for (const auto& [location, component, components, offset] : attributes) {
        const GLenum type = types.at(static_cast<std::size_t>(component));
        if (component == Component::uint16 || component == Component::uint32) {
            call(glVertexArrayAttribIFormat, name(), location, components, type, offset);
        } else {
            const GLboolean normalized = component == Component::float32 ? GL_FALSE : GL_TRUE;
            call(glVertexArrayAttribFormat, name(), location, components, type, normalized, offset);
        }
        call(glVertexArrayAttribBinding, name(), location, stream);
        call(glEnableVertexArrayAttrib, name(), location);
    }
    call(glVertexArrayBindingDivisor, name(), stream, per_instance ? 1 : 0);
}

void VertexArray::set_stream(std::uint32_t stream, BufferRange data, std::size_t stride) const {
    call(glVertexArrayVertexBuffer, name(), stream, data.buffer, static_cast<GLintptr>(data.offset),
         static_cast<GLsizei>(stride));
}

void VertexArray::set_indices(BufferRange indices) const {
    call(glVertexArrayElementBuffer, name(), indices.buffer);
}

}  // namespace sheaf::gl
