#pragma once

#include <initializer_list>

#include <sheaf/model/mesh_data.hpp>

namespace sheaf::subjects {

/// Puts a faceted, vertex-coloured mesh together from simple solids.
class MeshBuilder {
public:
    /// A flat convex face, anticlockwise from the front.
    void face(std::initializer_list<glm::vec3> corners, Color color, std::initializer_list<glm::vec2> uvs = {});

    /// A level rectangle that faces up.
    void patch(glm::vec3 middle, glm::vec2 size, Color color);

    /// A box that stands on `foot`, with its top scaled by `taper`. Its sides repeat the texture `repeats` times.
    void box(glm::vec3 foot, glm::vec3 size, Color color, glm::vec2 taper = {1, 1}, glm::vec2 repeats = {0, 0});

    /// Turns a profile of (radius, height) points about an axis through `foot`.
    void lathe(glm::vec3 foot, std::initializer_list<glm::vec2> profile, Color color, int sides = 8,
               glm::vec3 axis = {0, 1, 0});

    /// A lumpy ball, like the crown of a tree.
    void blob(glm::vec3 middle, glm::vec3 radii, Color color);

    MeshData take() { return std::move(mesh_); }

private:
    MeshData mesh_;
};

}  // namespace sheaf::subjects
