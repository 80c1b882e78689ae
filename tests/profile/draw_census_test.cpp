#include "profile/draw_census.hpp"

#include <gtest/gtest.h>

namespace sheaf::testing {
namespace {

TEST(DrawCensus, TellsRepeatedMeshesFromSmallAndLargeDraws) {
    DrawCensus census;
    for (int i = 0; i < 1900; ++i) census.add({.mesh = fingerprint(i % 12), .vertices = 600});
    for (int i = 0; i < 30; ++i) census.add({.material = fingerprint(i / 10), .vertices = 6});
    for (int i = 100; i < 600; ++i) census.add({.mesh = fingerprint(i), .vertices = 600});
    Submission found;
    census.conclude(found);
    EXPECT_EQ(found.repeated_draws, 1900U);
    EXPECT_EQ(found.repeated_meshes, 12U);
    EXPECT_EQ(found.small_draws, 30U);
    EXPECT_EQ(found.small_batches, 3U);

    census.add({.mesh = fingerprint(0), .vertices = 600});
    Submission next;
    census.conclude(next);
    EXPECT_EQ(next.repeated_draws, 0U);
}

}  // namespace
}  // namespace sheaf::testing
