#include <algorithm>
#include <random>

#include "gl/context.hpp"
#include "support/gpu.hpp"

namespace sheaf::testing {
namespace {

TEST(Ring, NeverHandsOutBytesThatAreStillInFlight) {
    const Headless headless = checked_headless();
    gl::Context& context = *headless.device().context();
    const gl::Scope scope(context);  // keeps outgrown buffers alive, so that their names stay distinct
    gl::Ring ring(context);
    std::mt19937 random(7);
    std::deque<std::pair<gl::Ring::Mark, std::vector<gl::BufferRange>>> in_flight;
    std::size_t laps = 0;

    for (int frame = 0; frame < 400; ++frame) {
        auto& [mark, ranges] = in_flight.emplace_back();
        for (auto slices = random() % 6; slices > 0; --slices) {
            const gl::BufferRange fresh = ring.allocate<std::byte>(random() % (1000 + frame * 300)).range;
            const auto overlaps = [&](gl::BufferRange old) {
                return old.buffer == fresh.buffer && old.offset < fresh.offset + fresh.size &&
                       fresh.offset < old.offset + old.size;
            };
            for (const auto& older : in_flight) ASSERT_TRUE(std::ranges::none_of(older.second, overlaps));
            laps += fresh.offset == 0 ? 1 : 0;
            ranges.push_back(fresh);
        }
        mark = ring.end_frame();
        if (in_flight.size() > gl::FrameQueue::frames_in_flight) {
            ring.release(in_flight.front().first);
            in_flight.pop_front();
        }
    }
    EXPECT_GT(laps, 30U);
}

}  // namespace
}  // namespace sheaf::testing
