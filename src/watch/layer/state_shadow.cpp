#include "watch/layer/state_shadow.hpp"

#include "profile/draw_census.hpp"

namespace sheaf::watch {

void StateShadow::reset() {
    pieces_.clear();
    changed_.clear();
    prints_ = {};
}

void StateShadow::set(Role role, std::uint64_t key, std::uint64_t value, Submission& counts) {
    ++counts.state_calls;
    Piece& piece = pieces_[key];
    const std::uint64_t print = fingerprint(key, value);
    if (piece.value == print) {
        ++counts.redundant_state_calls;
        return;
    }
    prints_.at(static_cast<std::size_t>(role)) ^= piece.value ^ print;
    piece.role = role;
    piece.value = print;
    if (role != Role::selector && piece.changes++ == 0) changed_.push_back(&piece);
}

bool StateShadow::use(Submission& counts) {
    bool toggled = false;
    for (Piece* piece : changed_) {
        const bool back = piece->value == piece->used_value;
        counts.redundant_state_calls += back ? piece->changes : piece->changes - 1;
        toggled = toggled || (back && piece->role == Role::capability);
        piece->used_value = piece->value;
        piece->changes = 0;
    }
    changed_.clear();
    return toggled;
}

void StateShadow::use_bindings() {
    std::erase_if(changed_, [](Piece* piece) {
        if (piece->role != Role::mesh) return false;
        piece->used_value = piece->value;
        piece->changes = 0;
        return true;
    });
}

}  // namespace sheaf::watch
