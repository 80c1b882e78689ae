#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>

#include <sheaf/core/error.hpp>

namespace sheaf {

/// Throws `Error` unless `index` names one of `count` things, of a kind such as "node".
void check_index(std::integral auto index, std::size_t count, std::string_view kind) {
    if (std::cmp_greater_equal(index, 0) && std::cmp_less(index, count)) return;
    throw Error("there is no " + std::string(kind) + " " + std::to_string(index));
}

/// `items[index]`, checked.
auto& checked_at(auto& items, std::integral auto index, std::string_view kind) {
    check_index(index, items.size(), kind);
    return items[index];
}

}  // namespace sheaf
