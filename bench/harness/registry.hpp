#pragma once

#include <array>

#include "harness/workload.hpp"

namespace sheaf::bench {

/// In the order of `Mode`.
inline constexpr auto mode_names = std::to_array<std::string_view>({"frame", "submit", "cpu"});

inline std::string_view name_of(Mode mode) {
    return mode_names[static_cast<std::size_t>(mode)];
}

struct Entry {
    std::string workload;
    std::string name;
    MakeContender make;
    Needs needs;
};

/// Everything that `AddWorkload` and `AddContender` have added.
struct Registry {
    std::vector<Workload> workloads;
    std::vector<Entry> entries;
};

Registry& registry();

}  // namespace sheaf::bench
