// A program's own OpenGL inside a scene: a ring of points that passes in front of a planet and behind it.

#include <epoxy/gl.h>

#include <glm/gtc/type_ptr.hpp>

#include <sheaf/sheaf.hpp>

namespace {

constexpr const char* ring_vertex_source = R"(#version 450
    layout(location = 0) uniform mat4 view_projection;
    layout(location = 1) uniform vec3 origin;
    layout(location = 2) uniform float time;
    out vec3 light;

    void main() {
        float band = gl_VertexID / 60000.0;
        float radius = 1.4 + band + 0.15 * step(0.6, band);
        float angle = fract(sin(gl_VertexID % 4093) * 437.5 + gl_VertexID * 0.618) * 6.283 + time / (radius * radius);
        vec3 world = radius * vec3(cos(angle), 0.25 * cos(angle), sin(angle));
        gl_Position = view_projection * vec4(world - origin, 1);
        gl_PointSize = 1;
        light = mix(vec3(1, 0.6, 0.3), vec3(0.4, 0.6, 1), band) * (0.7 + 0.3 * sin(band * 50));
    })";

constexpr const char* ring_fragment_source = R"(#version 450
    in vec3 light;
    out vec4 color;
    void main() { color = vec4(light, 1); })";

GLuint link_ring_program() {
    const GLuint program = glCreateProgram();
    const auto attach = [&](GLenum stage, const char* source) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, ring_vertex_source);
    attach(GL_FRAGMENT_SHADER, ring_fragment_source);
    glLinkProgram(program);
    return program;
}

}  // namespace

int main() {
    sheaf::Window window({.title = "Raw OpenGL", .size = {960, 540}});
    sheaf::Scene scene(window.device());
    scene.sky() = sheaf::Sky::uniform(sheaf::Color::hex(0x141828));
    scene.sun().direction = {1, -0.4, -0.6};
    scene.add(scene.load(sheaf::sphere_mesh(96), {.color = sheaf::Color::hex(0xe0b070)}), {.scale = glm::vec3(2)});

    GLuint program = 0;
    GLuint no_vertices = 0;
    window.device().raw_gl(window.target(), [&] {
        program = link_ring_program();
        glCreateVertexArrays(1, &no_vertices);
    });
    const auto draw_ring = [&](const sheaf::RawPass& pass) {
        glUseProgram(program);
        glBindVertexArray(no_vertices);
        glUniformMatrix4fv(0, 1, GL_FALSE, glm::value_ptr(pass.view_projection));
        glUniform3fv(1, 1, glm::value_ptr(glm::vec3(pass.origin)));
        glUniform1f(2, static_cast<float>(window.seconds()));
        glDrawArrays(GL_POINTS, 0, 60'000);
    };

    sheaf::View view(sheaf::Camera::look_at({0, 1.1, 4.2}, {0, -0.15, 0}), {.shadows = {.enabled = false}});
    while (auto frame = window.next_frame()) {
        scene.raw_gl(draw_ring, {.program = true});  // naming what it changes spares Sheaf from setting the rest again
        scene.render(frame->target(), view);
    }
}
