#pragma once

#include <sheaf/core/camera.hpp>
#include <sheaf/platform/input.hpp>
#include <sheaf/voxel/world.hpp>

namespace sandbox {

/// Someone who walks, jumps and swims among blocks.
class Player {
public:
    explicit Player(glm::dvec3 feet) : feet_(feet) {}

    /// The player whose `saved` text this is. Throws `sheaf::Error` for any other text.
    static Player restored(const std::string& text);
    std::string saved() const;

    /// Looks with the mouse, and moves with W, A, S, D, Space and Shift.
    void update(const sheaf::Input& input, const sheaf::VoxelWorld& world, sheaf::Block water, double seconds);

    sheaf::Camera camera() const;
    bool stands_in(glm::ivec3 cell) const;

private:
    sheaf::Bounds body() const { return {feet_ - glm::dvec3(0.3, 0, 0.3), feet_ + glm::dvec3(0.3, 1.8, 0.3)}; }

    glm::dvec3 feet_;
    /// To the left and upwards, in radians.
    glm::vec2 gaze_{-0.9F, -0.15F};
    double rise_ = 0;
};

}  // namespace sandbox
