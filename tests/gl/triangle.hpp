#pragma once

#include <array>

#include "gl/pass.hpp"
#include "gl/surface.hpp"

namespace sheaf::testing {

/// Draws the top left half of a target, anticlockwise, in a colour that goes through the ring.
class Triangle {
public:
    explicit Triangle(const Device& device) : context_(device.context()) {
        static constexpr std::array<EmbeddedFile, 2> files{{
            {"vertex",
             "void main() { gl_Position = vec4(vec2[](vec2(-1, 1), vec2(-1), vec2(1))[gl_VertexID], 0, 1); }"},
            {"fragment",
             "layout(binding = 0) uniform Block { vec4 tint; }; out vec4 color; void main() { color = tint; }"},
        }};
        const gl::Scope scope(*context_);
        program_ = gl::Program(*context_, {.libraries = {files}, .vertex = "vertex", .fragment = "fragment"});
    }

    void draw(const Target& target, glm::vec4 color, const gl::RenderState& state = {}) const {
        const gl::Drawing drawing(*context_, target.surface(), gl::OldPixels::keep);
        const gl::Pass pass(*context_, "triangle", target.size());
        gl::Commands& commands = context_->commands();
        commands.draw_into(target.surface().framebuffer());
        commands.set(state);
        commands.use(program_);
        commands.use(context_->no_vertices());
        commands.bind_uniforms(0, context_->ring().push(color));
        commands.draw(gl::Primitive::triangles, 0, 3);
    }

private:
    std::shared_ptr<gl::Context> context_;
    gl::Program program_;
};

}  // namespace sheaf::testing
