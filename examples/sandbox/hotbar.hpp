#pragma once

#include <vector>

#include <sheaf/canvas/canvas.hpp>
#include <sheaf/platform/input.hpp>
#include <sheaf/voxel/block_types.hpp>

namespace sandbox {

/// Up to nine blocks to build with, chosen by the digits or the wheel.
class Hotbar {
public:
    Hotbar(const sheaf::Device& device, const sheaf::BlockTypes& types, const std::vector<sheaf::Block>& blocks);

    void update(const sheaf::Input& input);
    sheaf::Block chosen() const { return slots_[chosen_].block; }

    /// Along the bottom of a screen of this size.
    void draw(sheaf::Canvas& canvas, glm::vec2 screen) const;

private:
    struct Slot {
        sheaf::Block block;
        std::string name;
        sheaf::Texture icon;
        sheaf::Color tint;
    };

    std::vector<Slot> slots_;
    int chosen_ = 0;
};

}  // namespace sandbox
