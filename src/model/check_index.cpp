#include "model/check_index.hpp"

#include <utility>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

namespace sheaf {

void check_index(std::int64_t index, std::size_t count, std::string_view kind) {
    if (index < 0 || std::cmp_greater_equal(index, count)) throw Error(fmt::format("there is no {} {}", kind, index));
}

}  // namespace sheaf
