#include "scene/content/growing_buffer.hpp"

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

namespace sheaf::scene {

GrowingBuffer::GrowingBuffer(gl::Context& context, std::string_view label, Use use)
    : context_(context),
      label_(label),
      limit_(use == Use::storage ? context.limits().storage_block_bytes : std::numeric_limits<std::int32_t>::max()),
      buffer_(context, label, 4096) {}

bool GrowingBuffer::reserve(std::size_t bytes, Contents contents) {
    if (bytes <= buffer_.size()) return false;
    if (bytes > limit_) {
        throw Error(
            fmt::format("the scene's {} need {} MB, and the driver allows {}", label_, bytes >> 20U, limit_ >> 20U));
    }
    gl::Buffer larger(context_, label_, std::min(bytes + bytes / 2, limit_) / 4 * 4);
    if (contents == Contents::keep) larger.copy_from(buffer_.range(), 0);
    buffer_ = std::move(larger);
    return true;
}

}  // namespace sheaf::scene
