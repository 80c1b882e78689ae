#include "profile/draw_census.hpp"

#include <bit>
#include <optional>

namespace sheaf {

DrawCensus::DrawCensus() {
    draws_.reserve(1024);
    uses_.reserve(2 * draws_.capacity());
}

void DrawCensus::conclude(Submission& submission) {
    // Up to here, copying a draw's vertices into a batch costs less than the draw.
    constexpr std::uint64_t most_small_vertices = 100;

    uses_.assign(std::bit_ceil(2 * draws_.size()), {});
    for (const Draw& draw : draws_) {
        if (draw.mesh != streamed && ++draws_of(draw.mesh) == 2) ++submission.repeated_meshes;
    }
    std::optional<std::uint64_t> batch;
    for (const Draw& draw : draws_) {
        if (draw.mesh != streamed && draws_of(draw.mesh) > 1) {
            ++submission.repeated_draws;
        } else if (draw.vertices <= most_small_vertices) {
            ++submission.small_draws;
            if (batch != draw.material) ++submission.small_batches;
            batch = draw.material;
        }
    }
    draws_.clear();
}

std::uint64_t& DrawCensus::draws_of(std::uint64_t mesh) {
    const std::size_t mask = uses_.size() - 1;
    std::size_t slot = mesh & mask;
    while (uses_[slot].mesh != mesh && uses_[slot].mesh != streamed) slot = (slot + 1) & mask;
    uses_[slot].mesh = mesh;
    return uses_[slot].draws;
}

}  // namespace sheaf
