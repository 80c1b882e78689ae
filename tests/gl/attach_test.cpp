#include <algorithm>
#include <map>

#include <epoxy/gl.h>

#include <sheaf/canvas/canvas.hpp>
#include <sheaf/model/shapes.hpp>
#include <sheaf/scene/scene.hpp>
#include <sheaf/verify/difference.hpp>

#include "support/gpu.hpp"

namespace sheaf::testing {
namespace {

constexpr int host_side = 48;

/// A program with a context and framebuffer of its own. It borrows a headless device's context and never uses that
/// device again, so that the driver's complaints still fail the test.
class BareHost {
public:
    explicit BareHost(GLenum format = GL_SRGB8_ALPHA8, int samples = 0) {
        GLuint color = 0;
        glCreateRenderbuffers(1, &color);
        glNamedRenderbufferStorageMultisample(color, samples, format, host_side, host_side);
        glCreateFramebuffers(1, &framebuffer);
        glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
        const std::array<float, 4> green{0, 1, 0, 1};
        glClearNamedFramebufferfv(framebuffer, GL_COLOR, 0, green.data());
    }

    GLuint framebuffer = 0;

private:
    Headless owner_ = checked_headless();
};

void make_bindings_hostile() {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    const std::vector<GLuint> zeros(1024);
    glNamedBufferStorage(buffer, 4096, zeros.data(), 0);
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_DRAW_INDIRECT_BUFFER,
                                GL_DISPATCH_INDIRECT_BUFFER, GL_PARAMETER_BUFFER_ARB, GL_QUERY_BUFFER}) {
        glBindBuffer(target, buffer);
    }
    GLuint sampler = 0;
    glCreateSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint unit = 0; unit < 16; ++unit) {
        GLuint texture = 0;
        glCreateTextures(unit % 2 == 0 ? GL_TEXTURE_2D : GL_TEXTURE_2D_ARRAY, 1, &texture);
        glBindTextureUnit(unit, texture);
        glBindSampler(unit, sampler);
        glBindBufferRange(GL_UNIFORM_BUFFER, unit, buffer, 256, 64);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, unit, unit % 2 == 0 ? buffer : 0);
    }
    glActiveTexture(GL_TEXTURE5);
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
}

constexpr auto hostile_switches =
    std::to_array<GLenum>({GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_CULL_FACE,
                           GL_FRAMEBUFFER_SRGB, GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP, GL_POLYGON_OFFSET_FILL,
                           GL_PRIMITIVE_RESTART, GL_CLIP_DISTANCE0, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_MASK});

constexpr auto hostile_pixel_store = std::to_array<GLenum>(
    {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES,
     GL_UNPACK_SWAP_BYTES, GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SWAP_BYTES});

void make_state_hostile() {
    make_bindings_hostile();
    for (const GLenum each : hostile_switches) glEnable(each);
    for (const GLenum each : hostile_pixel_store) glPixelStorei(each, 8);
    glBlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_ONE, GL_SRC_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glScissor(1, 2, 3, 4);
    glViewport(5, 6, 7, 8);
    glStencilFuncSeparate(GL_FRONT, GL_NEVER, 0, 3);
    glStencilOpSeparate(GL_BACK, GL_INVERT, GL_INCR, GL_ZERO);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_NEVER);
    glDepthRange(0.75, 0.25);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonOffset(9, 9);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glPrimitiveRestartIndex(1);
    glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

/// Read with other calls than Sheaf's own, by name and unit.
std::map<std::pair<GLenum, int>, std::array<GLfloat, 4>> snapshot() {
    std::map<std::pair<GLenum, int>, std::array<GLfloat, 4>> state;
    const auto note = [&](GLenum name, int unit = 0) { glGetFloatv(name, state[{name, unit}].data()); };
    for (const GLenum name : hostile_switches) note(name);
    for (const GLenum name : hostile_pixel_store) note(name);
    // clang-format off
    for (const GLenum name : {
        GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA,
        GL_SCISSOR_BOX, GL_VIEWPORT, GL_STENCIL_FUNC, GL_STENCIL_VALUE_MASK, GL_STENCIL_BACK_FAIL, GL_STENCIL_WRITEMASK,
        GL_COLOR_WRITEMASK, GL_DEPTH_WRITEMASK, GL_DEPTH_FUNC, GL_DEPTH_RANGE, GL_CULL_FACE_MODE, GL_FRONT_FACE,
        GL_POLYGON_MODE, GL_POLYGON_OFFSET_UNITS, GL_PROVOKING_VERTEX, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE, GL_DITHER,
        GL_TEXTURE_CUBE_MAP_SEAMLESS, GL_PROGRAM_POINT_SIZE, GL_ACTIVE_TEXTURE, GL_CURRENT_PROGRAM,
        GL_VERTEX_ARRAY_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_ARRAY_BUFFER_BINDING,
        GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_DRAW_INDIRECT_BUFFER_BINDING,
        GL_DISPATCH_INDIRECT_BUFFER_BINDING, GL_PARAMETER_BUFFER_BINDING_ARB, GL_QUERY_BUFFER_BINDING,
        GL_UNIFORM_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_BINDING, GL_DEBUG_GROUP_STACK_DEPTH}) note(name);
    // clang-format on
    for (int unit = 0; unit < 16; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (const GLenum name :
             {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP, GL_SAMPLER_BINDING})
            note(name, unit);
        for (const GLenum name : {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_SHADER_STORAGE_BUFFER_BINDING,
                                  GL_SHADER_STORAGE_BUFFER_SIZE}) {
            GLint value = 0;
            glGetIntegeri_v(name, unit, &value);
            state[{name, unit + 1}][0] = static_cast<GLfloat>(value);
        }
    }
    glActiveTexture(static_cast<GLenum>(state[{GL_ACTIVE_TEXTURE, 0}][0]));
    return state;
}

/// Loads and draws some of everything, and calls `check` after each step.
Image draw_everything(const Device& device, const Target& target, const std::function<void()>& check) {
    const Image checks{{3, 1}, {colors::red, colors::white, colors::blue}};
    const Texture texture = device.load(checks);
    Canvas canvas(device);
    Scene scene(device);
    scene.add(scene.load(sphere_mesh(), {.texture = {std::make_shared<Image>(checks)}}), {.position = {0, 1, 0}});
    scene.add(scene.cube(), {.scale = {4, 0.2F, 4}});
    scene.set_environment({{2, 1}, {{1, 0.5F, 0.2F}, {0.2F, 0.5F, 1}}});
    View view(Camera::look_at({1, 3, 3}, {0, 0.5, 0}), {.shadows = {.size = 256, .range = 10}});
    check();
    for (int i = 0; i < 4; ++i) {
        const Frame frame = device.begin_frame(target);
        scene.render(target, view);
        check();
        canvas.sprite(texture, {2, 2}, {.size = glm::vec2(20, 8)});
        canvas.text("Hi", {2, 26});
        canvas.render(target);
    }
    check();
    return target.read();
}

TEST(Attach, DrawsTheRightPictureInHostileStateAndPutsThatBack) {
    const Image expected = [] {
        const Headless headless = checked_headless({host_side, host_side});
        return draw_everything(headless.device(), headless.target(), [] {});
    }();

    const BareHost host;
    make_state_hostile();
    const auto before = snapshot();
    const auto check = [&] { EXPECT_EQ(snapshot(), before); };
    {
        const Device device = Device::attach();
        EXPECT_EQ(compare(draw_everything(device, device.host_target(host.framebuffer, {host_side, host_side}), check),
                          expected)
                      .pixels,
                  0U);
    }
    check();
}

TEST(Attach, DrawsOverTheHostsPixelsTheRightWayUp) {
    for (const int samples : {0, 4}) {
        const BareHost host(GL_RGBA8, samples);
        const Device device = Device::attach();
        Canvas canvas(device);
        const Target target = device.host_target(host.framebuffer, {host_side, host_side});
        canvas.quad({0, 0}, {host_side, 10}, colors::red);
        canvas.render(device.begin_frame(target).target());

        GLuint texture = 0;
        GLuint resolved = 0;
        glCreateTextures(GL_TEXTURE_2D, 1, &texture);
        glTextureStorage2D(texture, 1, GL_RGBA8, host_side, host_side);
        glCreateFramebuffers(1, &resolved);
        glNamedFramebufferTexture(resolved, GL_COLOR_ATTACHMENT0, texture, 0);
        glBlitNamedFramebuffer(host.framebuffer, resolved, 0, 0, host_side, host_side, 0, 0, host_side, host_side,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
        Image bottom_up = Image::filled({host_side, host_side}, {});
        glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, host_side * host_side * 4, bottom_up.pixels.data());
        EXPECT_EQ(bottom_up.at(5, host_side - 1), colors::red) << samples;
        EXPECT_EQ(bottom_up.at(5, 0), colors::green) << samples;
    }
}

TEST(Attach, LeavesAnotherContextAloneWhenItsOwnHasGone) {
    std::optional<BareHost> first(std::in_place);
    std::optional<Device> device = Device::attach();
    first.reset();
    const BareHost second;
    std::array<GLuint, 32> buffers{};
    glCreateBuffers(buffers.size(), buffers.data());
    device.reset();
    EXPECT_TRUE(std::ranges::all_of(buffers, [](GLuint buffer) { return glIsBuffer(buffer) == GL_TRUE; }));
}

TEST(Attach, NeedsACurrentContext) {
    {
        const BareHost gone;
    }
    EXPECT_THROW(Device::attach(), GraphicsError);
}

}  // namespace
}  // namespace sheaf::testing
