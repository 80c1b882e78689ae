#include "gl/state_cache.hpp"

namespace sheaf::gl {
namespace {

constexpr std::size_t states_per_unit = static_cast<std::size_t>(State::count);

}  // namespace

StateKind kind_of(State state) {
    using enum State;
    if (state == program || state == vertex_array) return {"program", &GlChanges::program};
    if (state >= flat_texture && state <= image) return {"textures", &GlChanges::textures};
    if (state >= unpack_buffer) return {"buffers", &GlChanges::buffers};
    if (state == blend || (state >= blend_function && state <= color_mask)) return {"blending", &GlChanges::blending};
    if (state == depth_test || state == depth_function || state == depth_mask) return {"depth", &GlChanges::depth};
    return {"other", &GlChanges::other};
}

StateCache::StateCache(const bool& enabled, bool guest)
    : enabled_(enabled), guest_(guest), slots_(units * states_per_unit) {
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

void StateCache::distrust(GlChanges changes) {
    const std::uint64_t before = epoch_++;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i].epoch != before) continue;
        if (!(changes.*kind_of(static_cast<State>(i % states_per_unit)).changed)) slots_[i].epoch = epoch_;
    }
}

void StateCache::list_known(std::vector<StateSetting>& settings) const {
    settings.clear();
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i].epoch != epoch_) continue;
        settings.push_back({static_cast<State>(i % states_per_unit), static_cast<std::uint32_t>(i / states_per_unit),
                            slots_[i].value});
    }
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
