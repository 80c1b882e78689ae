#include "gl/program.hpp"

#include <array>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

#include "gl/call.hpp"
#include "gl/context.hpp"
#include "gl/glsl.hpp"

namespace sheaf::gl {
namespace {

/// The log of a shader or program whose `status` is false.
std::optional<std::string> failure_log(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                                       PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint succeeded = GL_FALSE;
    call(get, object, status, &succeeded);
    if (succeeded == GL_TRUE) return std::nullopt;
    std::array<char, 2048> log{};
    call(get_log, object, log.size(), nullptr, log.data());
    return log.data();
}

}  // namespace

Program::Program(Context& context, const ProgramSource& source)
    : name_(context, ObjectKind::program, call(glCreateProgram),
            source.compute.empty() ? source.vertex : source.compute) {
    const Zone zone("compile shader");
    ++context.counters().shader_compiles;
    attach(GL_VERTEX_SHADER, source.vertex, source);
    attach(GL_FRAGMENT_SHADER, source.fragment, source);
    attach(GL_COMPUTE_SHADER, source.compute, source);
    call(glLinkProgram, name());
    if (const auto log = failure_log(name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog)) {
        throw Error(fmt::format("a shader does not link: {}", ShaderText().explain(*log)));
    }
}

void Program::attach(std::uint32_t stage, std::string_view file, const ProgramSource& source) const {
    if (file.empty()) return;
    const ShaderText text = assemble_shader(file, source.defines, source.libraries);
    const GLuint shader = call(glCreateShader, stage);
    const char* code = text.code.c_str();
    call(glShaderSource, shader, 1, &code, nullptr);
    call(glCompileShader, shader);
    call(glAttachShader, name(), shader);
    call(glDeleteShader, shader);  // it lasts as long as the program does
    if (const auto log = failure_log(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog)) {
        throw Error(fmt::format("a shader does not compile: {}", text.explain(*log)));
    }
}

std::optional<MemberLayout> Program::member(const std::string& name) const {
    for (const GLenum kind : {GL_BUFFER_VARIABLE, GL_UNIFORM}) {
        const GLuint index = call(glGetProgramResourceIndex, name_.get(), kind, name.c_str());
        if (index == GL_INVALID_INDEX) continue;
        constexpr std::array<GLenum, 2> properties{GL_OFFSET, GL_TOP_LEVEL_ARRAY_STRIDE};
        std::array<GLint, 2> values{};
        const GLsizei count = kind == GL_UNIFORM ? 1 : 2;
        call(glGetProgramResourceiv, name_.get(), kind, index, count, properties.data(), count, nullptr, values.data());
        return MemberLayout{static_cast<std::size_t>(values[0]), static_cast<std::size_t>(values[1])};
    }
    return std::nullopt;
}

}  // namespace sheaf::gl
