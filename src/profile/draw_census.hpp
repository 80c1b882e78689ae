#pragma once

#include <concepts>
#include <cstdint>
#include <vector>

#include <sheaf/profile/frame_profile.hpp>

namespace sheaf {

/// One number that stands for all of `values`, and is all but certain to differ if any of them does.
constexpr std::uint64_t fingerprint(std::integral auto... values) {
    std::uint64_t hash = 0x243f6a8885a308d3;
    const auto mix = [&hash](std::uint64_t value) {
        hash = (hash ^ value) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29U;
    };
    (mix(static_cast<std::uint64_t>(values)), ...);
    return hash;
}

/// Finds the draws of a frame that instancing or batching would merge.
class DrawCensus {
public:
    /// The `mesh` of a draw whose vertices are not kept from one draw to the next.
    static constexpr std::uint64_t streamed = 0;

    struct Draw {
        /// A fingerprint of all that instances would share: vertices, textures and `material`.
        std::uint64_t mesh = streamed;
        /// A fingerprint of all that a batch would share: the pass, the program and the fixed state.
        std::uint64_t material = 0;
        std::uint64_t vertices = 0;
    };

    DrawCensus();

    void add(const Draw& draw) { draws_.push_back(draw); }

    /// Fills in the repeated and the small draws, and starts afresh. Allocates only for more draws than ever before.
    void conclude(Submission& submission);

private:
    struct MeshUses {
        std::uint64_t mesh = streamed;
        std::uint64_t draws = 0;
    };

    std::uint64_t& draws_of(std::uint64_t mesh);

    std::vector<Draw> draws_;
    std::vector<MeshUses> uses_;  ///< a hash table with open addressing
};

}  // namespace sheaf
