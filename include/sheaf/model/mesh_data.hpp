#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <sheaf/core/bounds.hpp>
#include <sheaf/core/color.hpp>

namespace sheaf {

struct Vertex {
    glm::vec3 position{0};
    /// Zero shades each triangle flat, and leaves points and lines unlit.
    glm::vec3 normal{0};
    /// (0, 0) is the top left of the material's texture.
    glm::vec2 uv{0};
    /// Multiplies the material's colour.
    Color color = colors::white;
};

/// What each three, two or one indices make. The front of a triangle is the side from which it winds anticlockwise.
enum class Topology { triangles, lines, points };

/// A mesh in memory.
struct MeshData {
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
    Topology topology = Topology::triangles;

    Bounds bounds() const;
    std::size_t triangle_count() const { return topology == Topology::triangles ? indices.size() / 3 : 0; }

    /// Throws `Error` if an index is out of range, or the indices do not make whole primitives.
    void validate() const;
};

}  // namespace sheaf
