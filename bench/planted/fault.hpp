#pragma once

#include <functional>
#include <map>
#include <string>

#include <epoxy/gl.h>

namespace planted {

inline constexpr int screen_width = 640;
inline constexpr int screen_height = 360;

/// Draws the frame with this number.
using DrawFrame = std::function<void(int)>;

/// Loads a scene with one fault, or with that fault mended just as the doctor advises.
using Fault = DrawFrame (*)(bool mended);

std::map<std::string, Fault> stall_faults();
std::map<std::string, Fault> submit_faults();
std::map<std::string, Fault> gpu_faults();

/// Links GLSL 4.5 shaders, given without their #version lines.
GLuint link(const std::string& vertex, const std::string& fragment);

/// Covers the target with one triangle, at the depth in uniform 0.
inline constexpr const char* screen_vertex_shader = R"(
    layout(location = 0) uniform float depth = 0;
    out vec2 uv;
    void main() {
        uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2;
        gl_Position = vec4(uv * 2 - 1, depth, 1);
    })";

/// That, with a fragment shader that does `steps` of work. No two variants are the same shader.
GLuint link_screen_shader(int steps, int variant = 0);

struct Target {
    Target(GLenum format, int pixels_wide, int pixels_high);

    /// Binds it and sets the viewport.
    void use() const;

    GLuint texture = 0;
    GLuint framebuffer = 0;
    int width;
    int height;
};

void use_window();

}  // namespace planted
