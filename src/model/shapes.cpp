#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/model/mesh_processing.hpp>
#include <sheaf/model/shapes.hpp>

#include "model/vertex_streams.hpp"

namespace sheaf {
namespace {

void check_divisions(int count, int fewest) {
    constexpr int most = 4096;
    if (count >= fewest && count <= most) return;
    throw Error(fmt::format("this shape takes {} to {} divisions, not {}", fewest, most, count));
}

/// The unit vector in the x-z plane after `share` of a turn that starts at -z. A whole turn lands exactly on the start.
glm::vec3 around(float share) {
    const float angle = glm::fract(share) * 2 * std::numbers::pi_v<float>;
    return {-std::sin(angle), 0, -std::cos(angle)};
}

/// Adds a grid whose vertices `vertex_at` makes from a point of the unit square. Seen from the front, x runs right
/// and y down. Triangles with two corners in one place, as at a pole, are left out.
template <typename VertexAt>
void add_grid(MeshData& mesh, glm::ivec2 cells, VertexAt vertex_at) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) mesh.vertices.push_back(vertex_at(glm::vec2(x, y) / glm::vec2(cells)));
    }
    const auto add_triangle = [&](std::uint32_t tip, std::uint32_t from, std::uint32_t to) {
        if (mesh.vertices[from].position == mesh.vertices[to].position) return;
        mesh.indices.insert(mesh.indices.end(), {tip, from, to});
    };
    for (int y = 0; y < cells.y; ++y) {
        for (int x = 0; x < cells.x; ++x) {
            const std::uint32_t top = first + y * (cells.x + 1) + x;
            const std::uint32_t bottom = top + cells.x + 1;
            add_triangle(bottom, top + 1, top);
            add_triangle(top + 1, bottom, bottom + 1);
        }
    }
}

MeshData finished(MeshData mesh) {
    drop_unused_vertices(mesh);
    generate_tangents(mesh);
    return mesh;
}

}  // namespace

MeshData sphere_mesh(int segments) {
    check_divisions(segments, 4);
    MeshData mesh;
    add_grid(mesh, {segments, segments / 2}, [](glm::vec2 uv) {
        const float from_pole = uv.y * std::numbers::pi_v<float>;
        const float radius = uv.y == 1 ? 0 : std::sin(from_pole);
        const glm::vec3 normal = around(uv.x) * radius + glm::vec3(0, std::cos(from_pole), 0);
        return Vertex{.position = normal / 2.0F, .normal = normal, .uv = uv};
    });
    return finished(std::move(mesh));
}

MeshData plane_mesh(glm::ivec2 cells) {
    check_divisions(cells.x, 1);
    check_divisions(cells.y, 1);
    MeshData mesh;
    add_grid(mesh, cells, [](glm::vec2 uv) {
        return Vertex{.position = {uv.x - 0.5F, 0, uv.y - 0.5F}, .normal = {0, 1, 0}, .uv = uv};
    });
    return finished(std::move(mesh));
}

MeshData cylinder_mesh(int segments) {
    check_divisions(segments, 3);
    MeshData mesh;
    add_grid(mesh, {segments, 1}, [](glm::vec2 uv) {
        const glm::vec3 normal = around(uv.x);
        return Vertex{.position = normal / 2.0F + glm::vec3(0, 0.5F - uv.y, 0), .normal = normal, .uv = uv};
    });
    for (const float side : {1.0F, -1.0F}) {
        add_grid(mesh, {segments, 1}, [&](glm::vec2 point) {
            const glm::vec3 offset = around(point.x) * (side > 0 ? point.y : 1 - point.y) / 2.0F;
            const glm::vec3 normal{0, side, 0};
            return Vertex{offset + normal / 2.0F, normal, {0.5F + offset.x, 0.5F + offset.z * side}};
        });
    }
    return finished(std::move(mesh));
}

}  // namespace sheaf
