#pragma once

#include <memory>
#include <span>
#include <vector>

#include <sheaf/model/rig.hpp>

namespace sheaf {

/// Where each node of a rig stands, and how much of each morph target shows. Only the constructor allocates.
///
///     pose.reset();
///     pose.play(walk, seconds);
///     pose.play(run, seconds, 0.3F);  // 70% walk, 30% run
///     pose.nodes()[head].rotation = sheaf::turn(0.5F);
///     pose.update_matrices();
class Pose {
public:
    /// The rest pose, with its matrices up to date. Null stands for an empty rig. Throws `Error` for an invalid one.
    explicit Pose(std::shared_ptr<const Rig> rig);

    const Rig& rig() const { return *rig_; }

    /// Goes back to rest.
    void reset();

    /// Moves what clip number `clip` animates by the share `weight` of the way to its value at `seconds`.
    /// Before its start and after its end a clip holds still: take `seconds` modulo `Clip::duration()` to loop it.
    void play(std::size_t clip, float seconds, float weight = 1);

    /// Moves everything by the share `weight` of the way to another pose of the same rig.
    void blend(const Pose& other, float weight);

    /// Each node relative to its parent.
    std::span<Transform> nodes() { return nodes_; }
    std::span<const Transform> nodes() const { return nodes_; }

    std::span<float> morph_weights() { return morph_weights_; }
    std::span<const float> morph_weights() const { return morph_weights_; }

    /// Works out the matrices below from `nodes()`.
    void update_matrices();

    /// From each node's space to the model's.
    std::span<const glm::mat4> node_matrices() const { return node_matrices_; }

    /// For each joint of skin number `skin`, from the mesh's space to the model's.
    std::span<const glm::mat4> joint_matrices(std::size_t skin) const { return joint_matrices_[skin]; }

private:
    std::shared_ptr<const Rig> rig_;
    std::vector<Transform> nodes_;
    std::vector<float> morph_weights_;
    std::vector<glm::mat4> node_matrices_;
    std::vector<std::vector<glm::mat4>> joint_matrices_;
};

}  // namespace sheaf
