#include "doctor/series.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

void drop_unmeasured(Series& series) {
    std::erase_if(series, [](double value) { return std::isnan(value); });
}

}  // namespace

double value_at(const Series& series, std::size_t frame) {
    return series.empty() || std::isnan(series[frame]) ? 0 : series[frame];
}

double select_percentile(Series& series, double percent) {
    if (series.empty()) return 0;
    // `percentile` reads only the two figures around the rank, so only those need to be in their places.
    const auto below =
        series.begin() + static_cast<std::ptrdiff_t>(percent / 100 * static_cast<double>(series.size() - 1));
    std::ranges::nth_element(series, below);
    if (const auto above = below + 1; above != series.end())
        std::iter_swap(above, std::min_element(above, series.end()));
    return percentile(series, percent);
}

std::optional<double> median(Series series) {
    drop_unmeasured(series);
    return series.empty() ? std::nullopt : std::optional(select_percentile(series, 50));
}

double median_with_zeros(Series series, std::size_t frames) {
    if (2 * series.size() < frames) return 0;
    series.resize(frames, 0);
    return select_percentile(series, 50);
}

TimeRange quartiles(Series series) {
    drop_unmeasured(series);
    return {select_percentile(series, 25), select_percentile(series, 75)};
}

void clear_if_all_zero(Series& series) {
    if (std::ranges::none_of(series, [](double value) { return value > 0; })) series.clear();
}

}  // namespace sheaf
