#pragma once

#include <sheaf/model/mesh_data.hpp>

#include "model/gltf/document.hpp"

namespace sheaf::gltf {

/// A primitive as a valid list of triangles, lines or points, with only the vertices that it uses.
/// The mesh is empty if the primitive has no positions.
MeshData read_primitive(const Document& document, const tinygltf::Primitive& primitive);

}  // namespace sheaf::gltf
