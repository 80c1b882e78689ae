#include <thread>

#include <epoxy/gl.h>

#include <gtest/gtest-spi.h>

#include "gl/triangle.hpp"
#include "support/gpu.hpp"

namespace sheaf::testing {
namespace {

constexpr glm::vec4 opaque_red{1, 0, 0, 1};

TEST(Device, DrawsWithRowZeroAtTheTopAndAnticlockwiseInFront) {
    const Headless headless = checked_headless();
    const Triangle triangle(headless.device());
    triangle.draw(headless.next_frame().target(), opaque_red, {.cull = gl::Cull::clockwise});
    const Image image = headless.target().read();
    EXPECT_EQ(image.at(5, 5), colors::red);
    EXPECT_EQ(image.at(55, 2), colors::red);
    EXPECT_EQ(image.at(60, 60), colors::black);
}

TEST(Device, DropsCallsThatChangeNothing) {
    const Headless headless = checked_headless();
    const Triangle triangle(headless.device());
    const auto draw_ten = [&](const Target& target) {
        for (int i = 0; i < 10; ++i) triangle.draw(target, opaque_red);
    };
    for (int i = 0; i < 4; ++i) profile_of(headless, draw_ten);
    const Counters cached = profile_of(headless, draw_ten).counters;
    headless.device().switches().state_cache = false;
    const Counters uncached = profile_of(headless, draw_ten).counters;
    EXPECT_EQ(cached.draw_calls, 10U);
    EXPECT_GT(uncached.gl_calls, cached.gl_calls + 100);
}

TEST(Device, AllocatesNothingInASteadyFrame) {
    const Headless headless = checked_headless();
    const Triangle triangle(headless.device());
    EXPECT_EQ(steady_allocations(headless, [&](const Target& target) { triangle.draw(target, opaque_red); }), 0U);
    EXPECT_GT(steady_allocations(headless, [](const Target& target) { target.read(); }), 0U);
}

TEST(Device, TimesPassesAndCollectsZones) {
    const Headless headless = checked_headless({512, 512});
    const Triangle triangle(headless.device());
    const FrameProfile profile = profile_of(headless, [&](const Target& target) {
        const Zone zone("drawing");
        triangle.draw(target, opaque_red);
    });
    ASSERT_EQ(profile.passes.size(), 1U);
    EXPECT_STREQ(profile.passes[0].name, "triangle");
    EXPECT_GT(profile.passes[0].gpu_ms.value(), 0);
    EXPECT_EQ(profile.gpu_ms, profile.passes[0].gpu_ms);
    EXPECT_STREQ(profile.zones.back().name, "drawing");
}

TEST(Device, ReadsBackLaterWithoutBlocking) {
    const Headless headless = checked_headless();
    std::optional<Readback> readback;
    const auto start = profile_of(headless, [&](const Target& target) {
        target.clear({0, 0, 255, 128});
        readback = target.read_later();
        target.clear(colors::green);
    });
    const auto collect = profile_of(headless, [&](const Target&) {
        ASSERT_TRUE(readback->ready());
        EXPECT_EQ(readback->image().at(3, 3), (Color{0, 0, 255, 128}));
    });
    EXPECT_EQ(start.counters.blocking_reads + collect.counters.blocking_reads, 0U);
    EXPECT_EQ(profile_of(headless, [](const Target& target) { target.read(); }).counters.blocking_reads, 1U);
}

TEST(Device, LivesBesideAnotherAndOutlivesItsOwner) {
    std::optional<Headless> first = checked_headless();
    const Headless second = checked_headless();
    const Triangle first_triangle(first->device());
    const Triangle second_triangle(second.device());
    const Target kept = first->target();
    first.reset();
    first_triangle.draw(kept, opaque_red);
    second_triangle.draw(second.target(), {0, 1, 0, 1});
    EXPECT_EQ(kept.read().at(1, 1), colors::red);
    EXPECT_EQ(second.target().read().at(1, 1), colors::green);
    EXPECT_THAT([&] { first_triangle.draw(second.target(), opaque_red); }, fails_with("another device"));
}

TEST(Device, NamesEachMisuse) {
    const Headless headless = checked_headless();
    const Frame frame = headless.next_frame();
    EXPECT_THAT([&] { (void)headless.next_frame(); }, fails_with("still open"));
    EXPECT_THAT([&] { headless.device().create_target({1 << 20, 1}); }, fails_with("each side must be"));
    EXPECT_THAT([] { Headless({.device = 99}); }, fails_with("no device 99"));
    std::jthread([&] { EXPECT_THAT([&] { headless.target().read(); }, fails_with("another thread")); }).join();
}

TEST(Device, AcceptsATargetWithNoPixels) {
    const Headless headless = checked_headless({0, 0});
    EXPECT_TRUE(headless.next_frame().target().read().pixels.empty());
}

TEST(Device, ReportsDriverErrorsAsFailures) {
    const Headless headless = checked_headless();
    EXPECT_NONFATAL_FAILURE(headless.device().raw_gl(headless.target(), [] { glEnable(0x1234); }), "GL_INVALID_ENUM");
}

TEST(Device, RecoversFromRawGl) {
    const Headless headless = checked_headless();
    const Triangle triangle(headless.device());
    triangle.draw(headless.target(), {0, 0, 1, 1});
    headless.device().raw_gl(headless.target(), [] {
        glClearColor(0, 1, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glEnable(GL_RASTERIZER_DISCARD);
        glViewport(0, 0, 1, 1);
    });
    triangle.draw(headless.target(), opaque_red);
    EXPECT_EQ(headless.target().read().at(5, 5), colors::red);
    EXPECT_EQ(headless.target().read().at(60, 60), colors::green);
}

TEST(Program, BlamesTheFileAndLine) {
    const Headless headless = checked_headless();
    gl::Context& context = *headless.device().context();
    const gl::Scope scope(context);
    const std::array<EmbeddedFile, 2> files{
        {{"a.glsl", "#include \"b.glsl\"\n\nvoid main() { oops; }"}, {"b.glsl", "\n\n\n"}}};
    EXPECT_THAT([&] { gl::Program(context, {.libraries = {files}, .vertex = "a.glsl"}); }, fails_with("a.glsl:3:"));
}

}  // namespace
}  // namespace sheaf::testing
