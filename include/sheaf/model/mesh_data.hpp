#pragma once

#include <cstdint>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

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

/// The joints that move one vertex.
struct JointWeights {
    glm::u16vec4 joints{0};         ///< indices into `Skin::joints`
    glm::vec4 weights{1, 0, 0, 0};  ///< they add up to 1
};

/// What is added to each vertex at a weight of 1.
struct MorphTarget {
    std::vector<glm::vec3> positions{};
    /// Empty if the target leaves normals alone.
    std::vector<glm::vec3> normals{};
};

/// A mesh in memory. Vertices and indices are enough; each other stream is empty, or has one entry a vertex.
struct MeshData {
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
    Topology topology = Topology::triangles;

    /// xyz runs along increasing u, and `cross(normal, xyz) * w` points up the image.
    std::vector<glm::vec4> tangents{};
    std::vector<glm::vec2> second_uvs{};
    std::vector<JointWeights> joint_weights{};
    std::vector<MorphTarget> morph_targets{};

    /// Of the vertices as they are stored, before morphing and skinning.
    Bounds bounds() const;
    std::size_t triangle_count() const { return topology == Topology::triangles ? indices.size() / 3 : 0; }

    /// Throws `Error` if an index is out of range, the indices do not make whole primitives, a stream has the wrong
    /// length or a position is not finite.
    void validate() const;
};

}  // namespace sheaf
