#pragma once

#include <array>

#include "doctor/patient.hpp"

namespace sheaf {

/// A rule gives its fix if it finds the evidence for it, however little that would save. The plan chooses among them.
using Rule = std::optional<Fix> (*)(const Patient&);

std::optional<Fix> async_readback(const Patient& patient);
std::optional<Fix> instancing(const Patient& patient);
std::optional<Fix> batching(const Patient& patient);
std::optional<Fix> redundant_state(const Patient& patient);
std::optional<Fix> shader_compile(const Patient& patient);
std::optional<Fix> uploads(const Patient& patient);
std::optional<Fix> shadow_size(const Patient& patient);
std::optional<Fix> target_format(const Patient& patient);
std::optional<Fix> fill_rate(const Patient& patient);
std::optional<Fix> vertex_load(const Patient& patient);

inline constexpr std::array<Rule, 10> rules{async_readback, instancing,  batching,      redundant_state, shader_compile,
                                            uploads,        shadow_size, target_format, fill_rate,       vertex_load};

/// The part of `ms` from share `least` to share `most`.
inline TimeRange share_of(double ms, double least, double most) {
    return {ms * least, ms * most};
}

inline constexpr double least_draws_worth_merging = 50;

/// How many draws instancing and batching would remove.
double mergeable_draws(const Submission& submission);

/// Whether the evidence says what a draw costs to submit.
bool draws_are_priced(const Patient& patient);

}  // namespace sheaf
