#pragma once

#include <cstdint>
#include <span>

#include <sheaf/model/mesh_data.hpp>

namespace sheaf {

/// Calls `visit` with each vector of `mesh` that has an entry for every vertex, leaving out the empty ones.
template <typename Mesh, typename Visit>
void for_each_stream(Mesh& mesh, Visit visit) {
    const auto visit_if_present = [&](auto& stream) {
        if (!stream.empty()) visit(stream);
    };
    visit_if_present(mesh.vertices);
    visit_if_present(mesh.tangents);
    visit_if_present(mesh.second_uvs);
    visit_if_present(mesh.joint_weights);
    for (auto& target : mesh.morph_targets) {
        visit_if_present(target.positions);
        visit_if_present(target.normals);
    }
}

/// In a table that `renumber_vertices` takes, marks a vertex to drop.
inline constexpr std::uint32_t dropped_vertex = ~0U;

/// Moves each vertex to the place that `new_numbers` gives for it, which leaves `count` vertices.
void renumber_vertices(MeshData& mesh, std::span<const std::uint32_t> new_numbers, std::size_t count);

/// Drops the vertices that no index names, and keeps the order of the rest.
void drop_unused_vertices(MeshData& mesh);

}  // namespace sheaf
