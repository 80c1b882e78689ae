#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sheaf/doctor/evidence.hpp>

namespace sheaf {

enum class Change { faster, slower, same };

std::string_view name_of(Change change);

/// One figure of a typical frame in both runs.
struct FigureChange {
    std::string name{};
    double before = 0;
    double after = 0;
};

struct Comparison {
    /// By the median frame time.
    Change verdict = Change::same;
    double p50_change_percent = 0;
    /// Empty if a typed summary lacks it.
    std::optional<double> p99_change_percent{};
    /// The least change that these two runs can tell from noise.
    double noise_percent = 0;
    std::vector<FigureChange> differences{};
    /// Why the runs may not be comparable.
    std::vector<std::string> warnings{};
};

struct CompareOptions {
    /// A smaller change is `same` however steady the frames are: whole runs drift by amounts that neither run shows.
    double least_change_percent = 5;
};

Comparison compare(const Evidence& before, const Evidence& after, const CompareOptions& options = {});

}  // namespace sheaf
