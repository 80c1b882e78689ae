#include <sheaf/overlay/overlay.hpp>

#include "overlay/live_figures.hpp"
#include "support/gpu.hpp"

namespace sheaf::testing {
namespace {

void record_frames(Profiler& profiler, int count, const FrameProfile& frame) {
    for (int i = 0; i < count; ++i) {
        FrameProfile copy = frame;
        profiler.record(copy);
    }
}

TEST(LiveFigures, FollowTheRecentFramesAndAddUpPassesByName) {
    Profiler profiler;
    EXPECT_EQ(LiveFigures(profiler).typical.frames, 0U);
    record_frames(profiler, 900, {.frame_ms = 99, .gpu_ms = 1});
    record_frames(profiler, 300,
                  {.frame_ms = 25,
                   .gpu_wait_ms = 20,
                   .gpu_ms = 24.5,
                   .passes = {{"canvas", {}, 7}, {"solid", {}, 10.5}, {"canvas", {}, 7}}});
    const std::size_t before = allocation_count();
    const LiveFigures live(profiler);
    EXPECT_EQ(find_bottleneck(live.typical, {}), Bottleneck::gpu);
    EXPECT_EQ(allocation_count(), before);
    EXPECT_EQ(live.typical.frame_ms.p99, 25);
    EXPECT_EQ(live.typical.main_thread_ms, 5);
    EXPECT_EQ(live.low_1_percent_fps, 40);
    EXPECT_THAT(live.passes[0], ::testing::FieldsAre("canvas", 14));
    EXPECT_EQ(live.passes[2].name, "");
}

TEST(Overlay, DrawsOnlyItsPanelInOneDrawAndColoursSlowFrames) {
    const Headless headless = checked_headless({320, 320});
    Canvas canvas(headless.device());
    Rect bounds;
    const auto orange_pixels = [&](double target_hz) {
        const FrameProfile frame = profile_of(headless, [&](const Target& target) {
            bounds = draw_overlay(canvas, {.position = {310, 10}, .origin = {1, 0}, .target_hz = target_hz});
            canvas.render(target);
        });
        EXPECT_EQ(frame.counters.draw_calls, 1U);
        const Image picture = headless.target().read();
        int orange = 0;
        for (int y = 0; y < 320; ++y) {
            for (int x = 0; x < 320; ++x) {
                const Color color = picture.at(x, y);
                EXPECT_TRUE(bounds.contains(glm::vec2(x, y)) || color == colors::black);
                orange += color.r > color.b + 100 ? 1 : 0;
            }
        }
        return orange;
    };
    record_frames(headless.device().profiler(), 200, {.frame_ms = 20, .gpu_ms = 19});
    EXPECT_GT(orange_pixels(60), 240 * 24);
    EXPECT_EQ(orange_pixels(0.01), 0);
    EXPECT_EQ(bounds.end().x, 310);
    EXPECT_THAT([&] { draw_overlay(canvas, {.target_hz = 0}); }, fails_with("above zero"));
}

}  // namespace
}  // namespace sheaf::testing
