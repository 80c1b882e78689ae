#pragma once

#include "gl/buffer.hpp"

namespace sheaf::gl {

/// How a vertex attribute lies in its buffer. A shader sees `uint32` and `uint16` as integers, and the rest as floats.
enum class Component { float32, unorm8, unorm16, snorm16, uint16, uint32 };

struct Attribute {
    std::uint32_t location = 0;
    Component component = Component::float32;
    int components = 4;
    std::uint32_t offset = 0;
};

/// Says where a draw finds its indices and vertex attributes.
class VertexArray {
public:
    VertexArray() = default;
    VertexArray(Context& context, std::string_view label);

    std::uint32_t name() const { return name_.get(); }

    /// Declares the attributes that stream number `stream` holds, and whether it steps per instance or per vertex.
    void declare_stream(std::uint32_t stream, std::span<const Attribute> attributes, bool per_instance = false) const;

    void set_stream(std::uint32_t stream, BufferRange data, std::size_t stride) const;
    void set_indices(const Buffer& indices) const { set_indices(indices.range()); }
    /// A draw counts its first index from the start of the buffer, wherever `indices` lies in it.
    void set_indices(BufferRange indices) const;

private:
    Name name_;
};

}  // namespace sheaf::gl
