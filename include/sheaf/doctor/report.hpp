#pragma once

#include <string>

#include <sheaf/doctor/comparison.hpp>
#include <sheaf/doctor/diagnosis.hpp>

namespace sheaf {

/// For a terminal: plain text of at most 100 columns, but for long names.
std::string text_report(const Evidence& evidence, const Diagnosis& diagnosis);
std::string text_report(const Comparison& comparison);

/// One JSON object, whose keys docs/doctor.md lists.
std::string json_report(const Evidence& evidence, const Diagnosis& diagnosis);
std::string json_report(const Comparison& comparison);

/// One page with charts, which loads nothing and runs no script.
std::string html_report(const Evidence& evidence, const Diagnosis& diagnosis);

}  // namespace sheaf
