#include "core/slot_table.hpp"

#include <atomic>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

namespace sheaf {
namespace {

constexpr std::uint32_t generation_mask = 0xffff;

std::uint32_t next_owner_bits() {
    static std::atomic<std::uint32_t> owners = 0;
    return (owners++ % 0xffffU + 1) << 16U;
}

}  // namespace

SlotAllocator::SlotAllocator(std::string_view noun, std::string_view owner)
    : noun_(noun), owner_(owner), owner_bits_(next_owner_bits()) {}

std::uint32_t SlotAllocator::acquire() {
    if (free_.empty()) {
        stamps_.push_back(owner_bits_ + 1);
        return static_cast<std::uint32_t>(stamps_.size() - 1);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    ++stamps_[index];
    return index;
}

void SlotAllocator::release(std::uint32_t index) {
    // A slot whose generations are used up is retired, since starting again would revive its oldest handle.
    if ((stamps_[index] & generation_mask) == generation_mask) {
        stamps_[index] = owner_bits_;
        return;
    }
    ++stamps_[index];
    free_.push_back(index);
}

void SlotAllocator::reject(std::uint32_t stamp) const {
    if (stamp == 0) throw Error(fmt::format("the {} handle is empty", noun_));
    if ((stamp & ~generation_mask) != owner_bits_) {
        throw Error(fmt::format("the {} belongs to another {}", noun_, owner_));
    }
    throw Error(fmt::format("the {} handle is stale: what it named is gone", noun_));
}

}  // namespace sheaf
