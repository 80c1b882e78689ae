#pragma once

#include <bit>
#include <cstring>
#include <string_view>

#include <sheaf/core/error.hpp>

namespace sheaf::voxel {

/// Takes little-endian values from the front of some bytes. Throws `Error` rather than read past their end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::size_t remaining() const { return rest_.size(); }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) throw Error("is cut short");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <typename Value>
    Value read() {
        static_assert(std::endian::native == std::endian::little);
        Value value{};
        std::memcpy(&value, take(sizeof(Value)).data(), sizeof(Value));
        return value;
    }

    /// Bytes that follow their own count.
    template <typename Length>
    std::string_view text() {
        return take(read<Length>());
    }

private:
    std::string_view rest_;
};

}  // namespace sheaf::voxel
