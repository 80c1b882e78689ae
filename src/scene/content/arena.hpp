#pragma once

#include "scene/content/growing_buffer.hpp"
#include "scene/content/range_allocator.hpp"

namespace sheaf::scene {

/// Many arrays of one element type in one GPU buffer, so that one draw can reach them all.
template <typename Element>
class Arena {
public:
    Arena(gl::Context& context, std::string_view label, GrowingBuffer::Use use) : buffer_(context, label, use) {}

    void make_room(std::size_t count) {
        buffer_.reserve((ranges_.extent() + count) * sizeof(Element), GrowingBuffer::Contents::keep);
    }

    Range add(std::span<const Element> elements) {
        make_room(elements.size());
        const Range range = ranges_.allocate(elements.size());
        if (!elements.empty()) buffer_->write(range.first * sizeof(Element), std::as_bytes(elements));
        return range;
    }

    void free(Range range) { ranges_.free(range); }

    const gl::Buffer& buffer() const { return *buffer_; }

private:
    RangeAllocator ranges_;
    GrowingBuffer buffer_;
};

}  // namespace sheaf::scene
