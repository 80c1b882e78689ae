#include "doctor/cell.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <sheaf/profile/capture.hpp>

namespace sheaf {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

std::optional<double> plain_number(std::string_view text) {
    double value = 0;
    const auto [end, failure] = std::from_chars(text.begin(), text.end(), value);
    return failure == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// What loggers print for a figure that they lack, or that they got by dividing by zero.
bool is_placeholder(std::string_view name) {
    return name == "na" || name == "nan" || name == "inf";
}

/// Removes the marks between groups of three digits. Empty if `whole` has marks in other places.
std::string without_grouping(std::string_view whole) {
    constexpr std::string_view marks = ".,' \xc2\xa0\xe2\x80\xaf";  // the last five bytes are two no-break spaces
    std::string digits(whole.substr(0, whole.find_first_of(marks)));
    if (digits.size() < whole.size() && (digits.empty() || digits.size() > 3 || digits[0] == '0')) return "";
    for (whole.remove_prefix(digits.size()); !whole.empty(); whole.remove_prefix(3)) {
        const std::size_t group = whole.find_first_not_of(marks);
        if (group == 0 || group == std::string_view::npos) return "";
        whole.remove_prefix(group);
        if (whole.size() < 3 || !std::ranges::all_of(whole.substr(0, 3), is_digit)) return "";
        digits += whole.substr(0, 3);
    }
    return digits;
}

}  // namespace

std::string bare_name(std::string_view text) {
    std::string name;
    for (const char c : text) {
        if (c >= 'A' && c <= 'Z') name += static_cast<char>(c - 'A' + 'a');
        if ((c >= 'a' && c <= 'z') || is_digit(c) || c == '#') name += c;
    }
    return name;
}

std::optional<double> number_in(std::string_view cell, char decimal_mark) {
    if (decimal_mark == '.') {
        if (const auto number = plain_number(cell)) return number;
    }
    if (cell.empty() || (!is_digit(cell[0]) && is_placeholder(bare_name(cell)))) return not_measured;
    const std::size_t mark = cell.find(decimal_mark);
    std::string plain = without_grouping(cell.substr(0, mark));
    if (plain.empty()) return std::nullopt;
    if (mark != std::string_view::npos) plain.append(".").append(cell.substr(mark + 1));
    return plain_number(plain);
}

}  // namespace sheaf
