#pragma once

#include <string>

#include <sheaf/doctor/evidence.hpp>

namespace sheaf {

// Each is an inline SVG, coloured by the classes in report.css. The evidence must have frames.

/// Frame times in order. Where there are more frames than columns, a column shows their mean and their worst.
std::string frame_time_plot(const Evidence& evidence, double budget_ms);

std::string frame_time_histogram(const Evidence& evidence, double budget_ms);

}  // namespace sheaf
