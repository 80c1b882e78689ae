#pragma once

#include <sheaf/model/model_data.hpp>
#include <sheaf/model/pose.hpp>

#include "scene/content/geometry.hpp"
#include "scene/content/gpu_array.hpp"

namespace sheaf::scene {

/// The bounds, morph weights and joint matrices of deformed meshes, as layouts.glsl describes them.
class PoseTable {
public:
    explicit PoseTable(gl::Context& context);

    /// Writes how `pose` deforms a part into `block`, which is first allocated if it is empty.
    void write(Range& block, const Geometry& geometry, const ModelPart& part, const Pose& pose);
    void free(Range block) { blocks_.free(block); }

    LocalBox bounds(std::uint32_t block) const { return {table_[block], table_[block + 1]}; }

    GpuArray<glm::vec4>& table() { return table_; }

private:
    RangeAllocator blocks_;
    GpuArray<glm::vec4> table_;
};

}  // namespace sheaf::scene
