#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <sheaf/text/text_layout.hpp>

namespace sheaf {

/// The fast path of layout: what shaping does to each pair of printable ASCII characters, learnt as pairs are met.
/// It gives exactly what full shaping gives, and declines text where a ligature or another rule may apply.
class PairTable {
public:
    explicit PairTable(const Face& face);

    /// Sets `glyphs` to those of `text` on a baseline, and returns its width. `scale` is pixels for each font unit.
    /// Returns nothing if the text needs full shaping.
    std::optional<float> place(std::string_view text, float scale, float baseline,
                               std::vector<PlacedGlyph>& glyphs) const;

private:
    static constexpr unsigned first_character = ' ';
    static constexpr unsigned character_count = '~' - ' ' + 1;

    struct Letter {
        std::uint32_t glyph = 0;
        /// 0 if the character needs full shaping even when alone.
        float advance = 0;
        std::uint64_t long_rules = 0;
    };

    float step(unsigned left, unsigned right) const;
    float learn_step(unsigned left, unsigned right) const;

    const Face& face_;
    std::array<Letter, character_count> letters_{};
    /// From one pen position to the next, kerning included: 0 until learnt, negative if the pair needs full shaping.
    mutable std::array<std::array<std::atomic<float>, character_count>, character_count> steps_{};
};

}  // namespace sheaf
