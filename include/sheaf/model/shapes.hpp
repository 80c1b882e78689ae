#pragma once

#include <sheaf/model/mesh_data.hpp>

namespace sheaf {

// Each shape is centred on the origin and 1 m across, with normals, UVs and tangents.
// Each function throws `Error` for too few or too many divisions.

/// A sphere with `segments` around its equator and half as many from pole to pole. It takes an equirectangular image.
MeshData sphere_mesh(int segments = 32);

/// A square in the x-z plane that faces up, cut into a grid of `cells`. The top of an image lies towards -z.
MeshData plane_mesh(glm::ivec2 cells = {1, 1});

/// A closed cylinder around the y axis, with `segments` around it.
MeshData cylinder_mesh(int segments = 32);

}  // namespace sheaf
