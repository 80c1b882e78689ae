#pragma once

#include <cstdint>

namespace sheaf {

/// A small, copyable name for something that a device, canvas or scene owns.
/// Using one after it was freed, or with another owner, throws `Error`. The default handle names nothing.
template <typename Tag>
struct Handle {
    std::uint32_t index = 0;
    /// The owner in the high half and the slot's generation in the low half. Never 0 in a handle that was given out.
    std::uint32_t stamp = 0;

    constexpr explicit operator bool() const { return stamp != 0; }
    friend constexpr bool operator==(Handle, Handle) = default;
};

}  // namespace sheaf
