#pragma once

#include <sheaf/canvas/canvas.hpp>

#include "gl/program.hpp"
#include "gl/texture_table.hpp"

namespace sheaf::canvas {

/// A uniform's value as a recording keeps it.
struct HeldValue {
    std::optional<UniformValue> value;
    /// If the value is a texture.
    gl::HeldPixels pixels;
};

/// A program with the user's code in it, and the values that its uniforms have been given.
class UserShader {
public:
    UserShader(gl::Context& context, std::string_view source);

    const gl::Program& program() const { return program_; }

    void set(std::string_view name, const UniformValue& value);

    /// Goes up whenever a value changes.
    std::uint64_t version() const { return version_; }

    /// Appends one value for each uniform.
    void hold_values(const gl::TextureTable& textures, std::vector<HeldValue>& held) const;

    /// Sets the uniforms and binds the textures. `held` starts with what `hold_values` appended. It may change the
    /// current framebuffer and render state.
    void apply(gl::Context& context, std::span<const HeldValue> held) const;

private:
    std::string source_;
    gl::Program program_;
    std::vector<gl::Uniform> uniforms_;
    std::vector<std::optional<UniformValue>> values_;
    std::uint64_t version_ = 0;
};

}  // namespace sheaf::canvas
