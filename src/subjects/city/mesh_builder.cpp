#include "subjects/city/mesh_builder.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include <sheaf/model/shapes.hpp>

namespace sheaf::subjects {

void MeshBuilder::face(std::initializer_list<glm::vec3> corners, Color color, std::initializer_list<glm::vec2> uvs) {
    const glm::vec3* corner = corners.begin();
    const glm::vec3 normal = glm::cross(corner[2] - corner[0], corner[corners.size() - 1] - corner[1]);
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
        mesh_.vertices.push_back({corner[i], normal, i < uvs.size() ? uvs.begin()[i] : glm::vec2(0), color});
        if (i >= 2) mesh_.indices.insert(mesh_.indices.end(), {first, first + i - 1, first + i});
    }
}

void MeshBuilder::patch(glm::vec3 middle, glm::vec2 size, Color color) {
    const glm::vec3 x{size.x / 2, 0, 0};
    const glm::vec3 z{0, 0, size.y / 2};
    face({middle - x + z, middle + x + z, middle + x - z, middle - x - z}, color);
}

void MeshBuilder::box(glm::vec3 foot, glm::vec3 size, Color color, glm::vec2 taper, glm::vec2 repeats) {
    const auto low = [&](glm::vec2 side) { return foot + glm::vec3(side.x, 0, side.y) * size / 2.0F; };
    const auto high = [&](glm::vec2 side) { return low(side * taper) + glm::vec3(0, size.y, 0); };
    glm::vec2 left{-1, 1};
    for (int wall = 0; wall < 4; ++wall) {
        const glm::vec2 right{left.y, -left.x};
        face({low(left), low(right), high(right), high(left)}, color,
             {{0, repeats.y}, repeats, {repeats.x, 0}, {0, 0}});
        left = right;
    }
    patch(high({0, 0}), glm::vec2(size.x, size.z) * taper, color);
    face({low({-1, -1}), low({1, -1}), low({1, 1}), low({-1, 1})}, color);
}

void MeshBuilder::lathe(glm::vec3 foot, std::initializer_list<glm::vec2> profile, Color color, int sides,
                        glm::vec3 axis) {
    const glm::vec3 across{axis.y, axis.z, axis.x};
    const auto point = [&](glm::vec2 ring, int side) {
        const float angle = glm::two_pi<float>() * static_cast<float>(side % sides) / static_cast<float>(sides);
        return foot + axis * ring.y + (across * std::cos(angle) + glm::cross(axis, across) * std::sin(angle)) * ring.x;
    };
    for (const glm::vec2* ring = profile.begin(); ring + 1 != profile.end(); ++ring) {
        for (int side = 0; side < sides; ++side) {
            face({point(ring[0], side), point(ring[0], side + 1), point(ring[1], side + 1), point(ring[1], side)},
                 color);
        }
    }
}

void MeshBuilder::blob(glm::vec3 middle, glm::vec3 radii, Color color) {
    const MeshData ball = sphere_mesh(8);
    const auto point = [&](std::size_t index) {
        const glm::vec3 round = ball.vertices[ball.indices[index]].position * 2.0F;
        const float lump = std::sin(glm::dot(round + middle, glm::vec3(12.9F, 7.8F, 9.3F)));
        return middle + round * radii * (1 + 0.13F * lump);
    };
    for (std::size_t i = 0; i < ball.indices.size(); i += 3) face({point(i), point(i + 1), point(i + 2)}, color);
}

}  // namespace sheaf::subjects
