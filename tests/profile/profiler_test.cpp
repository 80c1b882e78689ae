#include <algorithm>
#include <thread>

#include <gtest/gtest.h>

#include <sheaf/profile/profiler.hpp>

namespace sheaf::testing {
namespace {

TEST(Statistics, InterpolatesPercentiles) {
    std::vector<double> values{40, 10, 30, 20};
    const Percentiles result = percentiles(values);
    EXPECT_DOUBLE_EQ(result.p50, 25);
    EXPECT_DOUBLE_EQ(result.p99, 39.7);
}

TEST(Profiler, ForgetsFramesOlderThanItsWindow) {
    Profiler profiler;
    for (std::size_t i = 0; i < 2 * Profiler::window_frames; ++i) {
        FrameProfile frame{.index = i, .frame_ms = i < Profiler::window_frames ? 100.0 : 5.0};
        profiler.record(frame);
    }
    EXPECT_EQ(profiler.frame_ms().p99, 5);
    EXPECT_EQ(profiler.latest().index + 1, profiler.frames());
}

TEST(Zone, IsCollectedOnceFromEveryThread) {
    std::vector<ZoneTime> zones;
    collect_zones(zones);
    zones.clear();
    {
        const Zone zone("here");
    }
    std::jthread([] { const Zone zone("there"); }).join();
    collect_zones(zones);
    collect_zones(zones);
    ASSERT_EQ(zones.size(), 2U);
    std::ranges::sort(zones, {}, &ZoneTime::start);
    EXPECT_STREQ(zones[0].name, "here");
    EXPECT_STREQ(zones[1].name, "there");
    EXPECT_NE(zones[0].thread, zones[1].thread);
}

}  // namespace
}  // namespace sheaf::testing
