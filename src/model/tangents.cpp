// Tangents in the manner of MikkTSpace, which exporters bake normal maps against: each triangle's direction of
// increasing u is laid flat on the vertex's normal and weighted by the angle of its corner, and triangles of opposite
// handedness never mix.

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/geometric.hpp>

#include <sheaf/model/mesh_processing.hpp>

#include "model/vertex_streams.hpp"

namespace sheaf {
namespace {

glm::vec3 unit_or_zero(glm::vec3 vector) {
    const float length = glm::length(vector);
    return std::isnormal(length) ? vector / length : glm::vec3(0);
}

glm::vec3 any_perpendicular(glm::vec3 normal) {
    const glm::vec3 side = unit_or_zero(glm::cross({0, 1, 0}, normal));
    return side == glm::vec3(0) ? glm::vec3{1, 0, 0} : side;
}

/// Sums the tangents at each vertex in `mesh.tangents`, where a w of 0 marks a vertex that no triangle has reached.
class TangentSums {
public:
    TangentSums(MeshData& mesh, UvSet uv_set)
        : mesh_(mesh),
          use_second_uvs_(uv_set == UvSet::second && !mesh.second_uvs.empty()),
          twins_(mesh.vertices.size(), dropped_vertex) {
        mesh.tangents.assign(mesh.vertices.size(), glm::vec4(0));
    }

    void add_triangle(std::span<std::uint32_t, 3> corners) {
        const std::array points{position(corners[0]), position(corners[1]), position(corners[2])};
        const glm::vec2 uv_1 = uv(corners[1]) - uv(corners[0]);
        const glm::vec2 uv_2 = uv(corners[2]) - uv(corners[0]);
        const float uv_area = uv_1.x * uv_2.y - uv_2.x * uv_1.y;
        if (!std::isnormal(uv_area)) return;
        const glm::vec3 along_u = ((points[1] - points[0]) * uv_2.y - (points[2] - points[0]) * uv_1.y) / uv_area;
        const float handedness = uv_area < 0 ? 1.0F : -1.0F;  // v runs down the image

        for (std::size_t i = 0; i < 3; ++i) {
            corners[i] = vertex_for(corners[i], handedness);
            const glm::vec3 normal = mesh_.vertices[corners[i]].normal;
            const float cosine =
                glm::dot(unit_or_zero(points[(i + 1) % 3] - points[i]), unit_or_zero(points[(i + 2) % 3] - points[i]));
            const glm::vec3 flat = unit_or_zero(along_u - normal * glm::dot(normal, along_u));
            glm::vec4& sum = mesh_.tangents[corners[i]];
            sum = {glm::vec3(sum) + flat * std::acos(std::clamp(cosine, -1.0F, 1.0F)), handedness};
        }
    }

private:
    glm::vec3 position(std::uint32_t vertex) const { return mesh_.vertices[vertex].position; }
    glm::vec2 uv(std::uint32_t vertex) const {
        return use_second_uvs_ ? mesh_.second_uvs[vertex] : mesh_.vertices[vertex].uv;
    }

    /// `vertex`, or a copy of it if it already serves the other handedness.
    std::uint32_t vertex_for(std::uint32_t vertex, float handedness) {
        if (mesh_.tangents[vertex].w != -handedness) return vertex;
        if (twins_[vertex] == dropped_vertex) {
            twins_[vertex] = static_cast<std::uint32_t>(mesh_.vertices.size());
            for_each_stream(mesh_, [&](auto& stream) { stream.push_back(stream[vertex]); });
            mesh_.tangents.back() = glm::vec4(0);
        }
        return twins_[vertex];
    }

    MeshData& mesh_;
    bool use_second_uvs_;
    std::vector<std::uint32_t> twins_;
};

}  // namespace

void generate_tangents(MeshData& mesh, UvSet uv_set) {
    mesh.validate();
    TangentSums sums(mesh, uv_set);
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        sums.add_triangle(std::span(mesh.indices).subspan(triangle * 3).first<3>());
    }
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const glm::vec3 direction = unit_or_zero(mesh.tangents[i]);
        mesh.tangents[i] = direction == glm::vec3(0) ? glm::vec4(any_perpendicular(mesh.vertices[i].normal), 1)
                                                     : glm::vec4(direction, mesh.tangents[i].w);
    }
}

}  // namespace sheaf
