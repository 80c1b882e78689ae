#pragma once

#include <span>
#include <vector>

#include <sheaf/model/mesh_data.hpp>

namespace sheaf::scene {

/// What it takes to bound a skinned or morphed mesh in any pose, without its vertices.
class DeformationBounds {
public:
    explicit DeformationBounds(const MeshData& mesh);

    std::size_t morph_targets() const { return morphs_.size(); }

    /// A box that holds every vertex. `joints` is empty for a mesh that is not skinned.
    Bounds posed(std::span<const float> weights, std::span<const glm::mat4> joints) const;

private:
    Bounds rest_;
    std::vector<Bounds> morphs_;    ///< of each target's offsets
    std::vector<Bounds> by_joint_;  ///< of the vertices that each joint moves
};

}  // namespace sheaf::scene
