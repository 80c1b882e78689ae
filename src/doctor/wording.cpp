#include "doctor/wording.hpp"

#include <cmath>

#include <fmt/core.h>

namespace sheaf {
namespace {

int decimals_for(double ms) {
    if (ms >= 0.5 || ms == 0) return 1;
    return ms >= 0.05 ? 2 : 3;
}

}  // namespace

std::string say_ms(double ms) {
    return fmt::format("{:.{}f} ms", ms, decimals_for(std::abs(ms)));
}

std::string say_ms(TimeRange range) {
    if (say_ms(range.low) == say_ms(range.high)) return say_ms(range.low);
    return fmt::format("{1:.{0}f} to {2:.{0}f} ms", decimals_for(range.low), range.low, range.high);
}

std::string say_count(double count) {
    std::string digits = fmt::format("{:.0f}", count);
    for (auto end = std::ssize(digits) - 3; end > 0; end -= 3) digits.insert(end, 1, ',');
    return digits;
}

std::string say_percent(double share) {
    return fmt::format("{:.0f}%", 100 * share);
}

std::string say_size(glm::ivec2 size) {
    return fmt::format("{}x{}", size.x, size.y);
}

}  // namespace sheaf
