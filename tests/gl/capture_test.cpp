#include "support/files.hpp"
#include "support/gpu.hpp"
#include "triangle.hpp"

namespace sheaf::testing {
namespace {

using ::testing::Each;

TEST(DeviceCapture, HoldsItsFramesWithDriverSizeAndSwitches) {
    const ScratchFolder folder;
    const Headless headless = checked_headless({48, 32});
    const Device& device = headless.device();
    const Triangle triangle(device);
    const auto draw = [&](const Target& target) { triangle.draw(target, {1, 0, 0, 1}); };
    draw(headless.next_frame().target());

    device.switches().strips = false;
    device.start_capture(folder / "run.sheaf", headless.target(), {.subject = "triangle"});
    EXPECT_EQ(steady_allocations(headless, draw), 0U);
    device.stop_capture();

    const Capture capture = read_capture(folder / "run.sheaf");
    EXPECT_EQ(capture.info.subject, "triangle");
    EXPECT_EQ(capture.info.renderer, device.info().renderer);
    EXPECT_EQ(capture.info.resolution, glm::ivec2(48, 32));
    EXPECT_EQ(capture.info.settings.at("strips"), "off");
    EXPECT_EQ(capture.frames.size(), 32U);
    EXPECT_THAT(capture.frames.draw_calls, Each(1));
    EXPECT_STREQ(capture.passes.at(0).record.format, "rgba8");
    EXPECT_EQ(capture.passes.at(0).record.draws, 1U);
}

TEST(DeviceCapture, CountsSmallDrawsAndNeedlessState) {
    const Headless headless = checked_headless();
    const Triangle triangle(headless.device());
    const auto draw = [&](const Target& target) {
        for (int i = 0; i < 10; ++i) triangle.draw(target, {1, 0, 0, 1});
    };
    const auto survey = [&] {
        std::optional<Submission> submission;
        while (!submission) submission = profile_of(headless, draw).submission;
        return *submission;
    };
    survey();  // the first frames set some state for good
    const Submission cached = survey();
    EXPECT_EQ(cached.small_draws, 10U);
    EXPECT_EQ(cached.redundant_state_calls, 0U);

    headless.device().switches().state_cache = false;
    const Submission uncached = survey();
    EXPECT_EQ(uncached.state_calls - uncached.redundant_state_calls, cached.state_calls);
}

}  // namespace
}  // namespace sheaf::testing
