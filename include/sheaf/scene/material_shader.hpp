#pragma once

#include <string>
#include <utility>
#include <vector>

#include <sheaf/gl/uniform_value.hpp>

namespace sheaf {

/// GLSL that runs inside Sheaf's own shaders, so that its objects are still batched, culled, lit and shadowed.
/// docs/materials.md lists what `Vertex` and `Surface` hold.
struct MaterialShaderSource {
    /// Defines `void displace(inout Vertex vertex)`, if not empty.
    std::string vertex{};
    /// Defines `void shade(inout Surface surface)`, if not empty.
    std::string surface{};
    /// Each is declared for both functions, by this name and with the type of this first value.
    std::vector<std::pair<std::string, UniformValue>> uniforms{};
    /// The farthest that `displace` moves a vertex, in metres. Bounds grow by this much.
    float reach = 0;
};

}  // namespace sheaf
