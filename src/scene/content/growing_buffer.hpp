#pragma once

#include "gl/context.hpp"

namespace sheaf::scene {

/// A GPU buffer that is swapped for a larger one when it must be.
class GrowingBuffer {
public:
    enum class Contents { keep, drop };
    enum class Use { storage, vertices };

    GrowingBuffer(gl::Context& context, std::string_view label, Use use = Use::storage);

    /// Makes room for `bytes`, and returns whether that took a new buffer.
    /// Throws `Error` if a storage buffer would be larger than a shader can read.
    bool reserve(std::size_t bytes, Contents contents);

    const gl::Buffer* operator->() const { return &buffer_; }
    const gl::Buffer& operator*() const { return buffer_; }

private:
    gl::Context& context_;
    std::string_view label_;
    std::size_t limit_;
    gl::Buffer buffer_;
};

}  // namespace sheaf::scene
