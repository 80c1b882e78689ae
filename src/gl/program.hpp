#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/embedded_file.hpp"
#include "gl/name.hpp"

namespace sheaf::gl {

/// Names a compute shader, or a vertex shader and perhaps a fragment shader. Files have no `#version` line, and say
/// where each input is bound with `layout(binding = N)`.
struct ProgramSource {
    /// Where the files below and their `#include`s are looked up, in order.
    std::vector<EmbeddedFiles> libraries{};
    std::string_view vertex{};
    std::string_view fragment{};
    std::string_view compute{};
    /// Lines that precede each stage, such as "#define TEXTURED\n".
    std::string defines{};
};

/// Where a member of a uniform or storage block lies.
struct MemberLayout {
    std::size_t offset = 0;
    /// Between the elements of the storage block's outermost array that holds it.
    std::size_t stride = 0;
};

enum class UniformType { float1, int1, float2, float3, float4, matrix4, sampler, other };

/// A uniform outside any block. Each element of an array is one, named as in "weights[2]".
struct Uniform {
    std::string name;
    UniformType type;
    int location;
};

class Program {
public:
    Program() = default;
    /// Compiles and links. Throws `Error` with the driver's complaint, by file and line.
    Program(Context& context, const ProgramSource& source);

    explicit operator bool() const { return static_cast<bool>(name_); }
    std::uint32_t name() const { return name_.get(); }

    /// The layout of a block member such as "instances[0].color", if the program uses it.
    std::optional<MemberLayout> member(const std::string& name) const;

    /// Those that the program uses.
    std::vector<Uniform> uniforms() const;

    /// `value` points to the floats of the uniform's type, or to an `int`, which for a sampler is its unit.
    void set(const Uniform& uniform, const void* value) const;

private:
    void attach(std::uint32_t stage, std::string_view file, const ProgramSource& source) const;

    Name name_;
};

}  // namespace sheaf::gl
