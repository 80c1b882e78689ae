#pragma once

#include <sheaf/model/rig.hpp>

#include "model/gltf/document.hpp"

namespace sheaf::gltf {

/// A rig, and how its nodes stand to the file's, which may come in any order.
struct Hierarchy {
    /// For each node of the rig.
    struct Origin {
        const tinygltf::Node* node = nullptr;
        bool is_in_scene = false;
        std::size_t first_morph_weight = 0;
        std::size_t morph_weight_count = 0;
    };

    Rig rig;
    std::vector<Origin> origins;
    /// For each node of the file, its index in the rig.
    std::vector<std::size_t> places;
};

/// Every node, skin and animation. Throws `Error` unless the nodes form trees.
Hierarchy read_hierarchy(const Document& document);

/// Splits a matrix that has no shear.
Transform decompose(const glm::dmat4& matrix);

}  // namespace sheaf::gltf
