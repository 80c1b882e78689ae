#pragma once

#include <sheaf/core/handle.hpp>

namespace sheaf {

/// Meshes and their materials on the GPU, from `Scene::load`.
using Model = Handle<struct ModelTag>;

/// One placed copy of a model, from `Scene::add`.
using Object = Handle<struct ObjectTag>;

using MaterialId = Handle<struct MaterialTag>;
using LightId = Handle<struct LightTag>;

/// The user's own GLSL for a material, from `Scene::create_shader`.
using MaterialShader = Handle<struct MaterialShaderTag>;

}  // namespace sheaf
