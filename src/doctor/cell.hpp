#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sheaf {

/// The letters and digits of `text`, in lower case, and the sign that tells OCAT's "GPU #" from its "GPU".
std::string bare_name(std::string_view text);

/// The number in a cell, which may group its thousands. `not_measured` if it is empty, "NA", "nan" or "inf",
/// and nothing if it is any other text.
std::optional<double> number_in(std::string_view cell, char decimal_mark);

}  // namespace sheaf
