#pragma once

#include <sheaf/model/material.hpp>

#include "model/gltf/document.hpp"

namespace sheaf::gltf {

/// The file's materials, in its order, and after them glTF's default one. Images are decoded on every core.
std::vector<Material> read_materials(const Document& document);

}  // namespace sheaf::gltf
