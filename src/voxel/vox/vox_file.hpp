#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include <sheaf/voxel/block_types.hpp>

namespace sheaf::voxel {

struct VoxModel {
    glm::ivec3 size{0};
    /// Four bytes each: x, y, z and colour.
    std::string_view voxels;
};

/// A turn and a move, in the file's axes.
struct VoxPose {
    glm::dmat3 rotation{1};
    glm::dvec3 translation{0};
};

/// A transform, a group or a shape of the scene graph, in its first frame.
struct VoxNode {
    bool hidden = false;
    int layer = -1;
    VoxPose pose;
    std::vector<int> children;
    std::optional<std::size_t> model;
};

/// The contents of a `.vox` file. It points into the file's bytes.
struct VoxFile {
    std::vector<VoxModel> models;
    /// Node 0 is the root. Old files have none.
    std::map<int, VoxNode> nodes;
    std::set<int> hidden_layers;
    /// By colour number; 0 is not used.
    std::array<BlockType, 256> colors;
};

/// Throws `Error`, with a message that does not name the file.
VoxFile parse_vox(std::string_view bytes);

}  // namespace sheaf::voxel
