#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sheaf {

/// Receives a row's cells, without their quotes or surrounding spaces, and how many cells the row had.
using RowHandler = std::function<void(std::span<const std::string> cells, std::size_t width)>;

/// Calls `on_row`, which must not throw, with each row of `text`. It gets a cell for each of `wanted`: empty where that
/// is false or the row is too short.
void for_each_row(std::string_view text, char separator, const std::vector<bool>& wanted, const RowHandler& on_row);

/// Cuts `text` between rows into at most `count` parts of about the same size.
std::vector<std::string_view> split_between_rows(std::string_view text, std::size_t count);

}  // namespace sheaf
