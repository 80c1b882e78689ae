#pragma once

#include <span>

namespace sheaf {

/// The value below which `percent` of `sorted` lies, by linear interpolation; 0 if there are no values.
double percentile(std::span<const double> sorted, double percent);

struct Percentiles {
    double p50 = 0;
    double p99 = 0;
};

/// Sorts `values` in place.
Percentiles percentiles(std::span<double> values);

}  // namespace sheaf
