#include <algorithm>
#include <cmath>

#include <sheaf/profile/statistics.hpp>

namespace sheaf {

double percentile(std::span<const double> sorted, double percent) {
    if (sorted.empty()) return 0;
    const double rank = std::clamp(percent / 100, 0.0, 1.0) * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], rank - std::floor(rank));
}

Percentiles percentiles(std::span<double> values) {
    std::ranges::sort(values);
    return {.p50 = percentile(values, 50), .p99 = percentile(values, 99)};
}

}  // namespace sheaf
