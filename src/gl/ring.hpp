#pragma once

#include <cstring>
#include <vector>

#include "gl/buffer.hpp"

namespace sheaf::gl {

/// Mapped memory to write and never read, and the same bytes as the GPU names them.
template <typename Element>
struct RingSlice {
    std::span<Element> data;
    BufferRange range;
};

/// Memory for what one frame hands to the GPU. It goes round one persistently mapped buffer, and grows rather than
/// wait for the GPU. A slice is aligned for any binding and lasts until its frame ends.
class Ring {
public:
    explicit Ring(Context& context);

    template <typename Element>
    RingSlice<Element> allocate(std::size_t count) {
        const BufferRange range = reserve(count * sizeof(Element));
        return {{reinterpret_cast<Element*>(buffer_.mapped() + range.offset), count}, range};
    }

    template <typename Element>
    BufferRange push_all(std::span<const Element> elements) {
        const BufferRange range = reserve(elements.size_bytes());
        if (!elements.empty()) std::memcpy(buffer_.mapped() + range.offset, elements.data(), elements.size_bytes());
        return range;
    }

    template <typename Value>
    BufferRange push(const Value& value) {
        return push_all(std::span(&value, 1));
    }

    /// A place in the endless stream of bytes that has gone through the ring.
    using Mark = std::uint64_t;

    /// Returns the mark to `release` when the GPU has finished the frame.
    Mark end_frame();
    void release(Mark mark);

    std::size_t bytes_this_frame() const { return frame_bytes_; }

private:
    BufferRange reserve(std::size_t bytes);
    void grow(std::size_t least_size);

    Context& context_;
    std::size_t alignment_;
    Buffer buffer_;
    std::vector<Buffer> outgrown_;  ///< may still hold slices of this frame
    Mark head_ = 0;
    Mark tail_ = 0;
    Mark lap_start_ = 0;  ///< the mark of offset 0
    std::size_t frame_bytes_ = 0;
};

}  // namespace sheaf::gl
