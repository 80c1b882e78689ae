#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace sheaf::subjects {

/// One line of a report, which the command prints as text or as JSON.
struct Fact {
    /// The JSON key; "bounds.min" is `min` within `bounds`.
    std::string key;
    std::variant<std::uint64_t, double, std::string, std::vector<std::int64_t>, std::vector<double>,
                 std::vector<std::string>>
        value;
};

using Facts = std::vector<Fact>;

}  // namespace sheaf::subjects
