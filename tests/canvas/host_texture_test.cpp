#include <epoxy/gl.h>

#include <sheaf/canvas/canvas.hpp>

#include "support/gpu.hpp"

namespace sheaf::testing {
namespace {

TEST(HostTexture, IsDrawnAsItIsNowThroughAnyFilter) {
    const Headless host = checked_headless();
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);

    const Device guest = Device::attach();
    const Target target = guest.create_target({8, 8});
    Canvas canvas(guest);
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::mipmap}) {
        const Texture texture = guest.host_texture(name, {filter});
        for (const Color top : {colors::red, colors::green}) {
            const std::array texels{top, colors::transparent};
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
            target.clear(colors::blue);
            canvas.sprite(texture, {0, 0}, {.scale = {8, 4}});
            canvas.render(target);
            EXPECT_EQ(target.read().at(4, 0), top);
            EXPECT_EQ(target.read().at(4, 7), colors::blue);
        }
    }
}

}  // namespace
}  // namespace sheaf::testing
