#pragma once

#include <sheaf/doctor/frame_statistics.hpp>

namespace sheaf {

/// The two values of `Spike::blame` for which there is a fix.
inline constexpr std::string_view blame_compile = "shader compile";
inline constexpr std::string_view blame_read = "blocking read";

/// In the order of their frames.
std::vector<Spike> find_spikes(const Capture& capture);

}  // namespace sheaf
