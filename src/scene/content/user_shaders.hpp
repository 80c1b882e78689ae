#pragma once

#include <functional>

#include <sheaf/scene/handles.hpp>
#include <sheaf/scene/material_shader.hpp>

#include "core/slot_table.hpp"
#include "gl/context.hpp"

namespace sheaf::scene {

/// GLSL from outside the scene, and the values of its uniforms.
struct UserShader {
    MaterialShaderSource source;
    /// For procedural geometry: see `QuadShader`.
    std::string corner{};
    std::function<void(gl::Commands&)> bind_more{};
    /// One for each uniform that is a texture, in order. They stay even if their handles are unloaded.
    std::vector<gl::HeldPixels> textures{};

    bool displaces() const { return !source.vertex.empty(); }

    /// GLSL that declares the uniforms. Throws `Error` if there are too many textures.
    std::string declarations() const;

    /// Throws `Error` unless there is a uniform of this name and type.
    void set_uniform(std::string_view name, const UniformValue& value);

    /// Looks up the textures' pixels as they are now. It may change the current framebuffer.
    /// Returns whether any may differ from the last time, as a target's always may.
    bool find_textures(gl::Context& context);

    /// Binds the uniforms and textures for a draw.
    void bind(gl::Context& context) const;
};

using UserShaders = SlotTable<MaterialShader, UserShader>;

}  // namespace sheaf::scene
