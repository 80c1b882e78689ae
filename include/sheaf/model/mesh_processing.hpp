#pragma once

#include <cstdint>
#include <vector>

#include <sheaf/model/material.hpp>
#include <sheaf/model/mesh_data.hpp>

namespace sheaf {

// Each function here throws `Error` for a mesh that is not valid.

/// Reorders triangles for the GPU's vertex cache and vertices for fetching, joins vertices that are alike in every
/// stream, and drops unused ones. It changes the order in which triangles blend. Lines and points are left alone.
void optimize(MeshData& mesh);

/// A coarser version of a mesh, over the same vertices.
struct DetailLevel {
    std::vector<std::uint32_t> indices{};
    /// About how far its surface strays from the full mesh's, in the mesh's units.
    float error = 0;
};

/// Ever coarser levels, each with a half to a quarter of the triangles of the one before and no less error. The full
/// mesh is not among them, and there are none for a mesh that is too small to gain. Call `optimize` first, since it
/// renumbers.
std::vector<DetailLevel> simplify_levels(const MeshData& mesh);

/// Fills `mesh.tangents` from the positions, the normals and one set of UVs. A vertex that is shared across a mirror
/// line of the texture is split in two.
void generate_tangents(MeshData& mesh, UvSet uv_set = UvSet::first);

}  // namespace sheaf
