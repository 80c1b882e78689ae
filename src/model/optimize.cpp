#include <algorithm>

#include <glm/geometric.hpp>
#include <meshoptimizer.h>

#include <sheaf/model/mesh_processing.hpp>

#include "model/vertex_streams.hpp"

namespace sheaf {
namespace {

void join_equal_vertices(MeshData& mesh) {
    constexpr std::size_t most_streams = 16;  // meshoptimizer's limit; only many morph targets pass it
    std::vector<meshopt_Stream> streams;
    for_each_stream(mesh, [&]<typename Element>(const std::vector<Element>& stream) {
        streams.push_back({stream.data(), sizeof(Element), sizeof(Element)});
    });
    if (streams.size() > most_streams) return;
    std::vector<std::uint32_t> new_numbers(mesh.vertices.size());
    const std::size_t count =
        meshopt_generateVertexRemapMulti(new_numbers.data(), mesh.indices.data(), mesh.indices.size(),
                                         mesh.vertices.size(), streams.data(), streams.size());
    renumber_vertices(mesh, new_numbers, count);
}

void order_vertices_by_first_use(MeshData& mesh) {
    std::vector<std::uint32_t> new_numbers(mesh.vertices.size());
    const std::size_t count = meshopt_optimizeVertexFetchRemap(new_numbers.data(), mesh.indices.data(),
                                                               mesh.indices.size(), mesh.vertices.size());
    renumber_vertices(mesh, new_numbers, count);
}

void order_for_vertex_cache(std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertex_count);
}

/// The level after `finer`, with about half its triangles.
DetailLevel halve(const MeshData& mesh, const DetailLevel& finer, float mesh_extent) {
    constexpr float worst_error = 0.1F;  // of the mesh's extent: beyond it the shape is lost
    DetailLevel level{.indices = std::vector<std::uint32_t>(finer.indices.size())};
    float relative_error = 0;
    level.indices.resize(meshopt_simplify(level.indices.data(), finer.indices.data(), finer.indices.size(),
                                          &mesh.vertices.front().position.x, mesh.vertices.size(), sizeof(Vertex),
                                          finer.indices.size() / 6 * 3, worst_error, 0, &relative_error));
    level.error = finer.error + relative_error * mesh_extent;
    order_for_vertex_cache(level.indices, mesh.vertices.size());
    return level;
}

/// The same for a mesh whose seams, as between the faces of a faceted one, leave `halve` nothing to merge. Its corners
/// may take a normal or colour from across a seam, so its error is set to keep it unused until no triangle is more
/// than a few pixels long.
DetailLevel quarter_across_seams(const MeshData& mesh, const DetailLevel& finer, float mesh_extent) {
    constexpr float worst_error = 0.25F;
    constexpr float edge_per_error = 8;
    DetailLevel level{.indices = std::vector<std::uint32_t>(mesh.indices.size())};
    float relative_error = 0;
    level.indices.resize(meshopt_simplifySloppy(level.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                                &mesh.vertices.front().position.x, mesh.vertices.size(), sizeof(Vertex),
                                                finer.indices.size() / 12 * 3, worst_error, &relative_error));
    level.error = finer.error + relative_error * mesh_extent;
    for (std::size_t i = 0; i < level.indices.size(); ++i) {
        const glm::vec3 from = mesh.vertices[level.indices[i]].position;
        const glm::vec3 to = mesh.vertices[level.indices[i - i % 3 + (i + 1) % 3]].position;
        level.error = std::max(level.error, glm::distance(from, to) / edge_per_error);
    }
    order_for_vertex_cache(level.indices, mesh.vertices.size());
    return level;
}

bool is_worth_its_memory(const DetailLevel& level, const DetailLevel& finer) {
    return !level.indices.empty() && level.indices.size() <= finer.indices.size() * 3 / 4;
}

}  // namespace

void optimize(MeshData& mesh) {
    mesh.validate();
    if (mesh.triangle_count() == 0) return;
    join_equal_vertices(mesh);
    order_for_vertex_cache(mesh.indices, mesh.vertices.size());
    order_vertices_by_first_use(mesh);
}

std::vector<DetailLevel> simplify_levels(const MeshData& mesh) {
    constexpr std::size_t fewest_triangles = 64;
    mesh.validate();
    std::vector<DetailLevel> levels;
    if (mesh.triangle_count() < fewest_triangles) return levels;

    const float extent = meshopt_simplifyScale(&mesh.vertices.front().position.x, mesh.vertices.size(), sizeof(Vertex));
    DetailLevel finer{.indices = mesh.indices};
    while (finer.indices.size() / 3 >= fewest_triangles) {
        DetailLevel level = halve(mesh, finer, extent);
        if (!is_worth_its_memory(level, finer)) level = quarter_across_seams(mesh, finer, extent);
        if (!is_worth_its_memory(level, finer)) break;
        finer = levels.emplace_back(std::move(level));
    }
    return levels;
}

}  // namespace sheaf
