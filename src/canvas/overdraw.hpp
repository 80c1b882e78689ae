#pragma once

#include "canvas/recording.hpp"

namespace sheaf::canvas {

/// A vertex's number is four times its record's, plus the corner.
inline constexpr std::array<std::uint32_t, 6> quad_indices{0, 1, 2, 2, 1, 3};

/// Added to a vertex's number, it asks for a corner of the sprite's opaque core.
inline constexpr std::uint32_t core_vertex = 1U << 30U;

/// Where a recording will be seen.
struct Viewport {
    /// Pixels to one unit of the recording.
    float scale = 1;
    /// What of the recording can be seen, in its own units.
    Edges seen = everywhere;
    float target_pixels = 0;
};

/// Keeps the hidden pixels of one draw from being shaded, and still in one draw. Each record has a depth by its place
/// in the order of painting. The opaque cores go first, from the front; then whatever else shows, from the back.
class Overdraw {
public:
    Overdraw(const Recording& recording, std::span<const Record> records, const Viewport& viewport)
        : recording_(recording), records_(records), viewport_(viewport) {}

    /// Whether a sample of the records says that more shading would be saved than the depth test costs.
    bool worth_removing() const;

    /// Appends the indices of the draw, numbering its first record 0.
    void append_indices(std::vector<std::uint32_t>& indices) const;

private:
    /// What one record covers, in pixels.
    struct Footprint {
        float area = 0;
        /// Zero if it has no core that is worth a quad of its own.
        float core_area = 0;
        bool all_core = false;
    };
    Footprint footprint(const Record& record) const;
    Edges rough_bounds(const Record& record) const;

    const Recording& recording_;
    std::span<const Record> records_;
    Viewport viewport_;
};

}  // namespace sheaf::canvas
