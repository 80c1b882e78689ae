#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace sheaf::scene {

/// A key that rises as `depth` falls, and is never 0.
inline std::uint32_t farthest_first(float depth) {
    const auto bits = std::bit_cast<std::uint32_t>(depth);
    return std::max(std::signbit(depth) ? bits : 0x7fffffffU - bits, 1U);
}

/// Sorts by rising key in linear time, keeping the order of equal keys. It keeps its memory from one use to the next.
template <typename Key>
class RadixSorter {
public:
    struct Item {
        Key key;
        std::uint32_t value;
    };

    std::vector<Item> items;

    void sort() {
        spare_.resize(items.size());
        Key differing = 0;
        for (const Item& item : items) differing |= item.key ^ items.front().key;
        for (unsigned shift = 0; shift < sizeof(Key) * 8; shift += digit_bits) {
            if ((differing >> shift & digit_mask) != 0) sort_by_digit(shift);
        }
    }

private:
    static constexpr unsigned digit_bits = 11;
    static constexpr Key digit_mask = (1U << digit_bits) - 1;

    void sort_by_digit(unsigned shift) {
        std::array<std::uint32_t, digit_mask + 1> next{};
        for (const Item& item : items) ++next[item.key >> shift & digit_mask];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (const Item& item : items) spare_[next[item.key >> shift & digit_mask]++] = item;
        items.swap(spare_);
    }

    std::vector<Item> spare_;
};

}  // namespace sheaf::scene
