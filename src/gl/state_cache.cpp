#include "gl/state_cache.hpp"

namespace sheaf::gl {

StateCache::StateCache(const bool& enabled, bool guest)
    : enabled_(enabled), guest_(guest), slots_(units * static_cast<std::size_t>(State::count)) {
    if (guest_) replaced_.reserve(slots_.size());
}

void StateCache::change(Slot& slot, State state, const StateValue& value, std::uint32_t unit) {
    ++writes_;
    if (!enabled_ && slot.epoch == epoch_ && slot.value == value) ++needless_writes_;
    const bool first_change = guest_ && !slot.replaced;
    if (first_change) replaced_.push_back({state, unit, read_state(state, unit), &slot});
    if (!first_change || replaced_.back().value != value) write_state(state, unit, value);
    slot = {.value = value, .epoch = epoch_, .replaced = guest_};
}

void StateCache::let_go() {
    for (const auto& [state, unit, value, slot] : replaced_) {
        if (slot->epoch != epoch_ || slot->value != value) write_state(state, unit, value);
        slot->replaced = false;
    }
    replaced_.clear();
    distrust();
}

void StateCache::charge_writes(std::optional<Submission>& submission) {
    if (submission) {
        submission->state_calls = writes_;
        submission->redundant_state_calls = needless_writes_;
    }
    writes_ = needless_writes_ = 0;
}

}  // namespace sheaf::gl
