#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/model/rig.hpp>

#include "model/check_index.hpp"

namespace sheaf {
namespace {

template <typename Item>
std::size_t index_named(const std::vector<Item>& items, std::string_view name, std::string_view kind) {
    const auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end()) throw Error(fmt::format("the model has no {} named '{}'", kind, name));
    return found - items.begin();
}

void validate_track(const Track& track, const Rig& rig) {
    const auto is_finite = [](float value) { return std::isfinite(value); };
    if (track.times.empty() || !std::ranges::all_of(track.times, is_finite) || !std::ranges::is_sorted(track.times)) {
        throw Error("an animation's times are missing or out of order");
    }
    std::size_t width = track.property == Property::rotation ? 4 : 3;
    if (track.property == Property::morph_weights) {
        width = std::max<std::size_t>(track.width(), 1);
        check_index(track.target, rig.morph_weights.size(), "morph weight");
        check_index(track.target + width - 1, rig.morph_weights.size(), "morph weight");
    } else {
        check_index(track.target, rig.nodes.size(), "node");
    }
    const std::size_t needed = track.times.size() * width * (track.interpolation == Interpolation::cubic ? 3 : 1);
    if (track.values.size() != needed) {
        throw Error(fmt::format("an animation has {} numbers where its times need {}", track.values.size(), needed));
    }
    if (!std::ranges::all_of(track.values, is_finite)) throw Error("an animation has a value that is not finite");
}

}  // namespace

float Clip::duration() const {
    float last = 0;
    for (const Track& track : tracks) last = track.times.empty() ? last : std::max(last, track.times.back());
    return last;
}

std::size_t Rig::node_named(std::string_view name) const {
    return index_named(nodes, name, "node");
}

std::size_t Rig::clip_named(std::string_view name) const {
    return index_named(clips, name, "clip");
}

void Rig::validate() const {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].parent >= i) throw Error(fmt::format("node {} does not come after its parent", i));
    }
    for (const Skin& skin : skins) {
        if (skin.inverse_binds.size() != skin.joints.size()) throw Error("a skin needs one matrix for each joint");
        for (const std::size_t joint : skin.joints) check_index(joint, nodes.size(), "node");
    }
    for (const Clip& clip : clips) {
        for (const Track& track : clip.tracks) validate_track(track, *this);
    }
}

}  // namespace sheaf
