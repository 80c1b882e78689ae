#include <epoxy/gl.h>

#include "gl/triangle.hpp"
#include "support/gpu.hpp"

namespace sheaf::testing {
namespace {

/// Somebody else's context, left current, with a 64x64 framebuffer of theirs that is blue, and a guest in it.
struct HostWithGuest {
    explicit HostWithGuest(int samples = 0) {
        GLuint pixels = 0;
        glCreateRenderbuffers(1, &pixels);
        glNamedRenderbufferStorageMultisample(pixels, samples, GL_RGBA8, 64, 64);
        glCreateFramebuffers(1, &framebuffer);
        glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glClearColor(0, 0, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }

    Headless owner = checked_headless();
    Device guest = Device::attach();
    GLuint framebuffer = 0;
};

TEST(Host, MayHaveAMultisampledFramebuffer) {
    const HostWithGuest host(4);
    const Target target = host.guest.host_target(host.framebuffer, {64, 64});
    Triangle(host.guest).draw(target, {1, 0, 0, 1});
    EXPECT_EQ(target.read().at(5, 5), colors::red);
    EXPECT_EQ(target.read().at(60, 60), colors::blue);
}

TEST(Host, ReadsSheafsImagesAndTargets) {
    const HostWithGuest host;
    const auto texels_of = [&](Texture texture) {
        std::array<Color, 2> texels{};
        glGetTextureImage(host.guest.gl_texture(texture), 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof texels, texels.data());
        return texels;
    };
    const Texture image = host.guest.load({{1, 2}, {colors::red, colors::green}}, {.filter = Filter::nearest});
    EXPECT_THAT(texels_of(image), ::testing::ElementsAre(colors::red, colors::green));
    GLint filter = 0;
    glGetTextureParameteriv(host.guest.gl_texture(image), GL_TEXTURE_MAG_FILTER, &filter);
    EXPECT_EQ(filter, GL_NEAREST);

    const Target target = host.guest.create_target({1, 2});
    target.clear(colors::yellow);
    EXPECT_THAT(texels_of(target.texture()), ::testing::Each(colors::yellow));
    EXPECT_THAT([&] { host.guest.gl_texture(host.guest.part(image, {{{0, 0}, {1, 1}}})); }, fails_with("its whole"));
}

TEST(Host, KeepsOwningATextureThatItLends) {
    const HostWithGuest host;
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    EXPECT_THAT([&] { host.guest.host_texture(name); }, fails_with("has no pixels"));
    EXPECT_THAT([&] { host.guest.host_texture(name + 1000); }, fails_with("not the name of a GL_TEXTURE_2D"));

    glTextureStorage2D(name, 1, GL_RGBA8, 3, 5);
    const Texture texture = host.guest.host_texture(name);
    EXPECT_EQ(host.guest.size(texture), glm::ivec2(3, 5));
    EXPECT_THAT([&] { host.guest.update(texture, Image::filled({3, 5}, {})); }, fails_with("the host's to update"));
    host.guest.unload(texture);
    host.guest.finish();
    EXPECT_EQ(glIsTexture(name), GL_TRUE);
}

TEST(RawGl, CostsOnlyTheStateThatItSaysItChanges) {
    const Headless headless({.size = {64, 64}});  // with a log, the checks would count too
    const Triangle triangle(headless.device());
    const auto calls_with = [&](GlChanges changes) {
        const auto draw = [&](const Target& target) {
            headless.device().raw_gl(target, [] { glBlendFunc(GL_ZERO, GL_ONE); }, changes);
            triangle.draw(target, {1, 0, 0, 1}, {.blend = gl::Blend::over});
        };
        profile_of(headless, draw);
        const std::uint64_t calls = profile_of(headless, draw).counters.gl_calls;
        EXPECT_EQ(headless.target().read().at(5, 5), colors::red);
        return calls;
    };
    EXPECT_LT(calls_with({.blending = true}) + 50, calls_with(GlChanges::all()));
}

TEST(RawGl, IsReportedIfItChangesMoreThanItSays) {
    std::string log;
    const Headless headless({.size = {8, 8}, .driver_log = [&](std::string_view message) { log += message; }});
    headless.device().raw_gl(headless.target(), [] { glDepthFunc(GL_EQUAL); }, {.blending = true});
    EXPECT_EQ(log, "raw OpenGL changed state that needs GlChanges::depth");
}

}  // namespace
}  // namespace sheaf::testing
