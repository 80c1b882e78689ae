#pragma once

#include <memory>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>

#include <sheaf/core/camera.hpp>
#include <sheaf/model/material.hpp>
#include <sheaf/model/mesh_data.hpp>
#include <sheaf/model/rig.hpp>

namespace sheaf {

/// One use of a mesh in a model.
struct ModelPart {
    std::size_t mesh = 0;      ///< index into `ModelData::meshes`
    std::size_t material = 0;  ///< index into `ModelData::materials`
    /// From the mesh's space to the model's, at rest. A part with a skin is placed by its joints alone.
    glm::mat4 transform{1};

    /// The node that carries the part. In a pose, `transform` gives way to that node's matrix times `in_node`.
    std::optional<std::size_t> node{};
    glm::mat4 in_node{1};
    /// Index into `Rig::skins`; the mesh then has `joint_weights`.
    std::optional<std::size_t> skin{};
    /// Where the weights of the mesh's morph targets start among those of the rig or pose.
    std::size_t first_morph_weight = 0;
};

enum class LightKind { directional, point, spot };

/// A light that came with a model. It shines along its node's -z.
struct ModelLight {
    std::string name{};
    std::size_t node = 0;
    LightKind kind = LightKind::point;
    Color color = colors::white;
    /// In candela, or in lux if directional.
    float intensity = 1;
    /// Where it has faded to nothing, in metres.
    std::optional<float> range{};
    /// A spot fades between these angles from its axis.
    float inner_angle = 0;
    float outer_angle = std::numbers::pi_v<float> / 4;
};

/// A camera that came with a model.
struct ModelCamera {
    std::string name{};
    std::size_t node = 0;
    /// In the model's space, at rest.
    Camera camera{};
};

/// A model in memory. Meshes, materials and parts are enough.
struct ModelData {
    std::vector<MeshData> meshes{};
    std::vector<Material> materials{};
    std::vector<ModelPart> parts{};
    /// The nodes, skins and clips; null if there are none. Every pose of the model shares it.
    std::shared_ptr<const Rig> rig{};
    std::vector<ModelLight> lights{};
    std::vector<ModelCamera> cameras{};
    /// Optional extensions of the file that were passed over.
    std::vector<std::string> ignored_extensions{};

    /// Of the vertices of every part, morphed and skinned as they are at rest. The model must be valid.
    Bounds bounds() const;

    /// Over every part.
    std::size_t triangle_count() const;

    /// Throws `Error` if a mesh or the rig is invalid, or anything refers to what is not there.
    void validate() const;
};

}  // namespace sheaf
