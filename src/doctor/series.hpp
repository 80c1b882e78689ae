#pragma once

#include <optional>

#include <sheaf/doctor/evidence.hpp>

namespace sheaf {

/// A frame's figure, or 0 if it was not measured.
double value_at(const Series& series, std::size_t frame);

/// The median of the figures that were measured, if any was.
std::optional<double> median(Series series);

/// The median over `frames` frames of a figure that is zero in all but those of `series`.
double median_with_zeros(Series series, std::size_t frames);

/// The first and third quartiles of the figures that were measured; zero if none was.
TimeRange quartiles(Series series);

/// As `percentile`, for figures in any order, which it rearranges. None may be `not_measured`.
double select_percentile(Series& series, double percent);

/// Empties `series` unless it has a figure above zero: loggers write zeros for what they cannot measure.
void clear_if_all_zero(Series& series);

}  // namespace sheaf
