#include "scene/content/poses.hpp"

#include <glm/gtc/matrix_access.hpp>

namespace sheaf::scene {

PoseTable::PoseTable(gl::Context& context) : table_(context, "poses") {
    blocks_.allocate(1);  // 0 stands for no pose
}

void PoseTable::write(Range& block, const Geometry& geometry, const ModelPart& part, const Pose& pose) {
    const DeformationBounds& deformation = *geometry.deformation;
    auto weights = pose.morph_weights().subspan(std::min(part.first_morph_weight, pose.morph_weights().size()));
    weights = weights.first(std::min(weights.size(), deformation.morph_targets()));
    const auto joints = part.skin ? pose.joint_matrices(*part.skin) : std::span<const glm::mat4>();
    if (block.count == 0) block = blocks_.allocate(2 + weights.size() + 3 * joints.size());

    const LocalBox box = LocalBox::of(deformation.posed(weights, joints));
    std::uint32_t next = block.first;
    table_.edit(next++) = {box.center, weights.size()};
    table_.edit(next++) = {box.extent, !joints.empty()};
    for (const float weight : weights) table_.edit(next++) = glm::vec4(weight);
    for (const glm::mat4& joint : joints) {
        for (int row = 0; row < 3; ++row) table_.edit(next++) = glm::row(joint, row);
    }
}

}  // namespace sheaf::scene
