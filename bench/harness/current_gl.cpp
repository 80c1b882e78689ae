#include "harness/current_gl.hpp"

#include <epoxy/gl.h>

#include "harness/workload.hpp"

namespace sheaf::bench {

std::string current_renderer() {
    const auto* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name ? name : "no current context";
}

void finish_gl() {
    glFinish();
}

Image read_gl_picture(glm::ivec2 size) {
    Image image = Image::filled(size, {});
    for (int y = 0; y < size.y; ++y)
        glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, y));
    return image;
}

}  // namespace sheaf::bench
