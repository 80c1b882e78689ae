#pragma once

#include <ostream>
#include <string>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <sheaf/core/color.hpp>
#include <sheaf/core/error.hpp>

namespace glm {

template <length_t Length, typename Scalar, qualifier Precision>
void PrintTo(const vec<Length, Scalar, Precision>& value, std::ostream* out) {
    for (length_t i = 0; i < Length; ++i) *out << (i == 0 ? "(" : ", ") << +value[i];
    *out << ")";
}

}  // namespace glm

namespace sheaf {

inline void PrintTo(Color color, std::ostream* out) {
    *out << "rgba(" << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ")";
}

}  // namespace sheaf

namespace sheaf::testing {

/// Matches a callable that throws `Error` with `words` in its message.
inline auto fails_with(const std::string& words) {
    return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(words));
}

/// Whether no channel of the two colours differs by more than `tolerance`.
inline bool within(Color a, Color b, int tolerance) {
    const auto close = [&](int x, int y) { return std::abs(x - y) <= tolerance; };
    return close(a.r, b.r) && close(a.g, b.g) && close(a.b, b.b) && close(a.a, b.a);
}

// NOLINTBEGIN(readability-identifier-naming): the macros name a class after each matcher
MATCHER_P2(near_color, expected, tolerance, "") {
    return within(arg, expected, tolerance);
}

MATCHER_P2(near_point, expected, tolerance, "") {
    return glm::distance(arg, std::remove_cvref_t<arg_type>(expected)) <= tolerance;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace sheaf::testing
