#include <cmath>
#include <random>

#include <sheaf/doctor/comparison.hpp>

#include "cases.hpp"

namespace sheaf::testing {
namespace {

/// A flight through a scene whose cost varies threefold, with noise that lasts some frames, and rare spikes.
Evidence noisy_run(std::mt19937& random, double slowdown, double noise = 0.01) {
    std::normal_distribution<double> normal;
    Capture capture;
    double drift = 0;
    for (int frame = 0; frame < 600; ++frame) {
        drift = 0.9 * drift + noise * normal(random);
        const double spike = random() % 50 == 0 ? 3 : 1;
        capture.frames.frame_ms.push_back((10 + 5 * std::sin(frame / 70.0)) * std::exp(drift) * spike * slowdown);
    }
    return summarize(std::move(capture));
}

int count_verdicts(Change verdict, double slowdown, double noise = 0.01) {
    std::mt19937 random(1);
    int count = 0;
    for (int pair = 0; pair < 20; ++pair) {
        const Evidence before = noisy_run(random, 1, noise);
        count += compare(before, noisy_run(random, slowdown, noise)).verdict == verdict ? 1 : 0;
    }
    return count;
}

TEST(Compare, CallsNoiseTheSame) {
    EXPECT_GE(count_verdicts(Change::same, 1), 19);
    EXPECT_GE(count_verdicts(Change::same, 1, 0.1), 19);
}

TEST(Compare, CatchesATenthEitherWay) {
    EXPECT_EQ(count_verdicts(Change::slower, 1.1), 20);
    EXPECT_EQ(count_verdicts(Change::faster, 0.9), 20);
}

TEST(Compare, WarnsOfAnotherSceneSizeOrDriver) {
    const auto run = [](const CaptureInfo& info) {
        return captured([](FrameProfile& frame) { frame.frame_ms = 5; }, info);
    };
    const Evidence before = run({.subject = "city", .driver = "1", .resolution = {8, 8}});
    const Comparison comparison = compare(before, run({.subject = "cave", .driver = "2", .resolution = {9, 8}}));
    EXPECT_THAT(comparison.warnings,
                ::testing::AllOf(mentions("city before, cave after"), mentions("9x8"), mentions("driver")));
    EXPECT_THAT(compare(before, before).warnings, ::testing::IsEmpty());
}

}  // namespace
}  // namespace sheaf::testing
