#pragma once

#include <string>
#include <vector>

#include <glm/mat4x4.hpp>

#include <sheaf/model/material.hpp>
#include <sheaf/model/mesh_data.hpp>

namespace sheaf {

/// One use of a mesh in a model.
struct ModelPart {
    std::size_t mesh = 0;      ///< index into `ModelData::meshes`
    std::size_t material = 0;  ///< index into `ModelData::materials`
    glm::mat4 transform{1};    ///< from the mesh's space to the model's
};

/// A model in memory, standing in its rest pose.
struct ModelData {
    std::vector<MeshData> meshes{};
    std::vector<Material> materials{};
    std::vector<ModelPart> parts{};
    /// Optional extensions of the file that were passed over.
    std::vector<std::string> ignored_extensions{};

    /// Of the vertices of every part.
    Bounds bounds() const;

    /// Over every part.
    std::size_t triangle_count() const;
};

}  // namespace sheaf
