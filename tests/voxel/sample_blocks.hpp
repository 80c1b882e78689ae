#pragma once

#include <random>

#include <sheaf/voxel/block_types.hpp>

#include "support/matchers.hpp"

namespace sheaf {

inline void PrintTo(Block block, std::ostream* out) {
    *out << "block " << block.id;
}

}  // namespace sheaf

namespace sheaf::testing {

/// One block of each kind that is treated differently.
struct SampleBlocks {
    BlockTypes types;
    Block stone = types.add({.name = "stone", .color = colors::gray});
    Block brick = types.add({.name = "brick", .color = colors::red});
    Block leaves = types.add({.name = "leaves", .color = colors::green, .opacity = Opacity::cutout});
    Block water =
        types.add({.name = "water", .color = {0, 0, 255, 128}, .opacity = Opacity::translucent, .solid = false});
    Block glass = types.add({.name = "glass", .color = {255, 255, 255, 64}, .opacity = Opacity::translucent});
    Block torch = types.add({.name = "torch", .glow = 14, .shape = cross_shape(), .solid = false});
    Block slab = types.add({.name = "slab", .shape = box_shape({0, 0, 0}, {1, 0.5F, 1}), .turning = Turning::any});
};

/// Seeded choices for property tests.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int below(int end) { return static_cast<int>(engine_() % end); }
    glm::ivec3 cell_in(const CellBox& box) {
        return box.min + glm::ivec3{below(box.size().x), below(box.size().y), below(box.size().z)};
    }
    Block block(const BlockTypes& types) {
        return {static_cast<std::uint16_t>(below(static_cast<int>(types.block_count())))};
    }

    CellBox box_in(const CellBox& space, int longest) {
        const glm::ivec3 min = cell_in(space);
        return space.intersection({min, min + cell_in({glm::ivec3(1), glm::ivec3(longest + 1)})});
    }

private:
    std::mt19937 engine_;
};

}  // namespace sheaf::testing
