#include "fault.hpp"

#include <stdexcept>

namespace planted {

GLuint link(const std::string& vertex, const std::string& fragment) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, body] : {std::pair(GL_VERTEX_SHADER, vertex), std::pair(GL_FRAGMENT_SHADER, fragment)}) {
        const std::string source = "#version 450\n" + body;
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) throw std::runtime_error("a shader does not link");
    return program;
}

GLuint link_screen_shader(int steps, int variant) {
    return link(screen_vertex_shader,
                "const int steps = " + std::to_string(steps) + ", variant = " + std::to_string(variant) + R"(;
        in vec2 uv;
        out vec4 color;
        void main() {
            vec2 p = uv + variant;
            for (int i = 0; i < steps; ++i) p = sin(p.yx * 3 + i);
            color = vec4(p, 0, 1);
        })");
}

Target::Target(GLenum format, int pixels_wide, int pixels_high) : width(pixels_wide), height(pixels_high) {
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format, width, height);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                              texture, 0);
}

void Target::use() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
}

void use_window() {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, screen_width, screen_height);
}

}  // namespace planted
