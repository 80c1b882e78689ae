#include <algorithm>

#include <sheaf/profile/capture.hpp>

namespace sheaf {

bool is_software_renderer(std::string_view renderer) {
    constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer", "Basic Render Driver"};
    return std::ranges::any_of(names, [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
}

}  // namespace sheaf
