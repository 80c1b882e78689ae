#include <sheaf/model/pose.hpp>

#include "support/allocations.hpp"
#include "support/matchers.hpp"

namespace sheaf::testing {
namespace {

/// An arm with a hand 1 m along it, a skin on the hand, and one clip for each track.
std::shared_ptr<const Rig> arm_with(const std::vector<Track>& tracks) {
    Rig rig{.nodes = {{"arm"}, {"hand", 0, {.position = {1, 0, 0}}}}, .skins = {{{1}, {glm::mat4(1)}}}};
    for (const Track& track : tracks) rig.clips.push_back({.tracks = {track}});
    return std::make_shared<const Rig>(rig);
}

double x_at(const Track& track, float seconds) {
    Pose pose(arm_with({track}));
    pose.play(0, seconds);
    return pose.nodes()[0].position.x;
}

TEST(Pose, InterpolatesAndHoldsAtBothEnds) {
    Track track{.times = {1, 3}, .values = {10, 0, 0, 20, 0, 0}};
    EXPECT_EQ(x_at(track, 0), 10);
    EXPECT_EQ(x_at(track, 1.5F), 12.5);
    EXPECT_EQ(x_at(track, 9), 20);
    track.interpolation = Interpolation::step;
    EXPECT_EQ(x_at(track, 2.9F), 10);
    EXPECT_EQ(x_at(track, 3), 20);
}

TEST(Pose, FollowsACubicThroughItsSlopes) {
    // x = t^3 from 1 to 3, whose slopes there are 3 and 27.
    const Track track{.interpolation = Interpolation::cubic,
                      .times = {1, 3},
                      .values = {0, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 0, 0, 0}};
    EXPECT_NEAR(x_at(track, 1.5F), 3.375, 1e-5);
    EXPECT_NEAR(x_at(track, 2), 8, 1e-5);
}

TEST(Pose, TurnsTheShortWayAndCarriesChildrenWithoutAllocating) {
    Pose pose(arm_with({{.property = Property::rotation, .times = {0, 1}, .values = {0, 0, 0, 1, 0, 0, -1, -1}}}));
    const std::size_t before = allocation_count();
    pose.reset();
    pose.play(0, 1.0F / 3);
    pose.update_matrices();
    EXPECT_EQ(allocation_count(), before);
    EXPECT_THAT(glm::vec3(pose.joint_matrices(0)[0][3]), near_point(glm::vec3(std::sqrt(0.75), 0.5, 0), 1e-5));
}

TEST(Pose, BlendsClipsAndPoses) {
    const auto rig = arm_with({{.times = {0}, .values = {4, 0, 0}}, {.times = {0}, .values = {8, 0, 0}}});
    Pose pose(rig);
    pose.play(0, 0);
    pose.play(1, 0, 0.25F);
    EXPECT_EQ(pose.nodes()[0].position.x, 5);
    pose.blend(Pose(rig), 0.5F);
    EXPECT_EQ(pose.nodes()[0].position.x, 2.5);
}

TEST(Pose, RefusesMisuse) {
    EXPECT_THAT([] { Pose(nullptr).play(0, 0); }, fails_with("there is no clip 0"));
    EXPECT_THAT([] { Pose(nullptr).blend(Pose(arm_with({})), 1); }, fails_with("same rig"));
    EXPECT_THAT([] { arm_with({})->node_named("leg"); }, fails_with("no node named 'leg'"));
    EXPECT_THAT([] { x_at({.times = {2, 1}, .values = {0, 0, 0, 0, 0, 0}}, 0); }, fails_with("out of order"));
    EXPECT_THAT([] { x_at({.times = {1}, .values = {0, 0}}, 0); }, fails_with("2 numbers where its times need 3"));
}

}  // namespace
}  // namespace sheaf::testing
