#pragma once

#include "canvas/pixel_cover.hpp"
#include "canvas/recording.hpp"

namespace sheaf::canvas {

/// A vertex's number is four times its record's, plus the corner.
inline constexpr std::array<std::uint32_t, 6> quad_indices{0, 1, 2, 2, 1, 3};

/// Added to a vertex's number, it asks for a corner of the sprite's opaque core.
inline constexpr std::uint32_t core_vertex = 1U << 30U;

/// Where a recording will be seen.
struct Viewport {
    glm::ivec2 target_size{0};
    /// Pixels to one unit of the recording.
    float scale = 1;
    /// What of the recording can be seen, in its own units.
    Edges seen = everywhere;
    /// Whether to find the sprites that are wholly hidden, and leave them out. The recording's origin must be the
    /// target's.
    bool drop_hidden = false;
};

/// Keeps the hidden pixels of a draw from being shaded, and keeps it one draw. Each record has a depth by its place
/// in the order of painting. The opaque cores go first, from the front; then whatever else shows, from the back.
class OverdrawRemover {
public:
    /// The calls that follow are about this recording.
    void begin(const Recording& recording, const Viewport& viewport);

    /// Whether a sample of the records says that more shading would be saved than the depth test costs.
    bool pays(std::span<const Record> records) const;

    /// Appends the indices of a draw of `records`, numbering the first 0. Returns how many of them it shows.
    std::uint32_t append_indices(std::span<const Record> records, std::vector<std::uint32_t>& indices);

private:
    /// What one record covers, in pixels.
    struct Footprint {
        float area = 0;
        /// Zero if it has no core that is worth a quad of its own.
        float core_area = 0;
        bool all_core = false;
    };
    /// Which of a record's two quads are drawn.
    struct Pieces {
        bool core;
        bool rest;
    };

    Footprint footprint(const Record& record) const;
    Pieces not_hidden(const Record& record, Pieces pieces);

    const Recording* recording_ = nullptr;
    Viewport viewport_;
    PixelCover cover_;
    std::vector<std::uint32_t> rest_from_front_;
};

}  // namespace sheaf::canvas
