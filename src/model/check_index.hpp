#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sheaf {

/// Throws `Error` unless `index` names one of `count` things, of a kind such as "node".
void check_index(std::int64_t index, std::size_t count, std::string_view kind);

/// `items[index]`, checked.
template <typename Items>
auto& checked_at(Items& items, std::int64_t index, std::string_view kind) {
    check_index(index, items.size(), kind);
    return items[index];
}

}  // namespace sheaf
