#pragma once

#include <string>

#include <sheaf/doctor/evidence.hpp>

namespace sheaf {

/// "21.4 ms", with more decimals for a shorter time.
std::string say_ms(double ms);

/// "5.0 to 7.2 ms", or one figure if both read the same.
std::string say_ms(TimeRange range);

/// "1,888".
std::string say_count(double count);

/// "45%".
std::string say_percent(double share);

/// "1920x1080".
std::string say_size(glm::ivec2 size);

}  // namespace sheaf
