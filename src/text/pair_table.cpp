#include "text/pair_table.hpp"

#include "text/face.hpp"

namespace sheaf {
namespace {

std::span<const ShapedGlyph> shape_alone(const Face& face, std::initializer_list<std::uint32_t> text) {
    thread_local std::vector<ShapedGlyph> glyphs;
    glyphs.clear();
    face.shape({.text = text, .end = text.size()}, glyphs);
    return glyphs;
}

}  // namespace

PairTable::PairTable(const Face& face) : face_(face) {
    std::array<std::uint32_t, character_count> glyphs{};
    for (unsigned i = 0; i < character_count; ++i) {
        if (!face.has(first_character + i)) continue;
        const std::span<const ShapedGlyph> shaped = shape_alone(face, {first_character + i});
        if (shaped.size() != 1 || shaped[0].offset != glm::vec2(0)) continue;
        letters_[i] = {.glyph = shaped[0].index, .advance = shaped[0].advance};
        glyphs[i] = shaped[0].index;
    }
    const std::vector<std::uint64_t> rules = face.long_rules(glyphs);
    for (unsigned i = 0; i < character_count; ++i) letters_[i].long_rules = rules[i];
}

float PairTable::learn_step(unsigned left, unsigned right) const {
    const std::span<const ShapedGlyph> pair = shape_alone(face_, {first_character + left, first_character + right});
    // Kerning may be split between the two glyphs, so long as the pen ends one plain advance after the second.
    const bool only_kerned = pair.size() == 2 && pair[0].index == letters_[left].glyph &&
                             pair[1].index == letters_[right].glyph && pair[0].offset == glm::vec2(0) &&
                             pair[1].offset.y == 0 && pair[1].advance - pair[1].offset.x == letters_[right].advance;
    const float distance = only_kerned ? pair[0].advance + pair[1].offset.x : 0;
    const float learnt = distance > 0 ? distance : -1;
    steps_[left][right].store(learnt, std::memory_order_relaxed);
    return learnt;
}

inline float PairTable::step(unsigned left, unsigned right) const {
    const float known = steps_[left][right].load(std::memory_order_relaxed);
    return known != 0 ? known : learn_step(left, right);
}

std::optional<float> PairTable::place(std::string_view text, float scale, float baseline,
                                      std::vector<PlacedGlyph>& glyphs) const {
    glyphs.clear();
    glyphs.reserve(text.size());
    float pen = 0;
    unsigned previous = character_count;
    std::uint64_t rules_of_one = 0;
    std::uint64_t rules_of_two = 0;
    for (const char character : text) {
        const unsigned current = static_cast<unsigned char>(character) - first_character;
        if (current >= character_count) return std::nullopt;
        const Letter& letter = letters_[current];
        // A rule that pairs cannot show must mention three neighbours.
        if (letter.advance <= 0 || (rules_of_two & letter.long_rules) != 0) return std::nullopt;
        rules_of_two = rules_of_one & letter.long_rules;
        rules_of_one = letter.long_rules;
        if (previous != character_count) {
            const float distance = step(previous, current);
            if (distance < 0) return std::nullopt;
            pen += distance;
        }
        if (character != ' ') glyphs.push_back({{pen * scale, baseline}, letter.glyph});
        previous = current;
    }
    return text.empty() ? 0 : (pen + letters_[previous].advance) * scale;
}

}  // namespace sheaf
