#include <sheaf/core/camera.hpp>
#include <sheaf/core/transform.hpp>

#include "support/matchers.hpp"

namespace sheaf::testing {
namespace {

constexpr glm::vec2 screen{800, 600};

TEST(Camera, PutsItsTargetInTheMiddleOfTheScreen) {
    for (const glm::dvec3 eye : {glm::dvec3{3, 4, 5}, {0, 9, 0}, {0, -9, 0}}) {
        const Camera camera = Camera::look_at(eye, {0, 0, 0});
        EXPECT_THAT(camera.to_screen({0, 0, 0}, screen).value(), near_point(screen / 2.0F, 0.01F));
    }
}

TEST(Camera, HasYDownOnScreenAndSeesNothingBehind) {
    const Camera camera{.field_of_view = glm::radians(90.0F)};
    EXPECT_THAT(camera.to_screen({1, 2, -2}, screen).value(), near_point(glm::vec2(550, 0), 0.01F));
    EXPECT_FALSE(camera.to_screen({0, 0, 1}, screen));
}

TEST(Camera, CastsRaysBackThroughWhatItProjects) {
    Camera camera = Camera::look_at({1e6, 20, -1e6}, {1e6 + 5, 0, -1e6 + 9});
    for (const std::optional<float> height : {std::optional<float>(), std::optional(12.0F)}) {
        camera.orthographic_height = height;
        const glm::vec2 mouse{123, 456};
        EXPECT_THAT(camera.to_screen(camera.ray(mouse, screen).at(30), screen).value(), near_point(mouse, 0.01F));
    }
}

TEST(Camera, ReversesDepth) {
    const Camera camera{.near_plane = 1, .far_plane = 100};
    const glm::vec4 at_near = camera.projection(1) * glm::vec4(0, 0, -1, 1);
    const glm::vec4 at_far = camera.projection(1) * glm::vec4(0, 0, -100, 1);
    EXPECT_NEAR(at_near.z / at_near.w, 1, 1e-6);
    EXPECT_NEAR(at_far.z / at_far.w, 0, 1e-6);
}

TEST(Camera, FramesEveryCornerOfTheBounds) {
    const Bounds bounds{{-40, 0, 2}, {10, 3, 7}};
    const Camera camera = Camera::framing(bounds, screen.x / screen.y);
    float widest = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 point = bounds.min + bounds.size() * glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2);
        const glm::vec2 from_middle = glm::abs(camera.to_screen(point, screen).value() / screen * 2.0F - 1.0F);
        widest = std::max({widest, from_middle.x, from_middle.y});
    }
    EXPECT_THAT(widest, ::testing::AllOf(::testing::Gt(0.85F), ::testing::Lt(1.0F)));
}

TEST(Bounds, FollowATransform) {
    const Transform transform{.position = {10, 0, 0}, .rotation = turn(glm::radians(90.0F)), .scale = {2, 1, 1}};
    const Bounds moved = Bounds{{0, 0, 0}, {1, 1, 1}}.transformed(transform.matrix());
    EXPECT_THAT(moved.min, near_point(glm::dvec3(10, 0, -2), 1e-5));
    EXPECT_THAT(moved.max, near_point(glm::dvec3(11, 1, 0), 1e-5));
}

TEST(Bounds, AreHitByRaysThatMeetThem) {
    const Bounds box{{-1, -1, -6}, {1, 1, -4}};
    EXPECT_EQ(box.hit({{0, 0, 0}, {0, 0, -1}}), 4);
    EXPECT_EQ(box.hit({{0, 0, -5}, {0, 0, -1}}), 0);
    EXPECT_FALSE(box.hit({{0, 0, 0}, {0, 0, 1}}));
    EXPECT_FALSE(box.hit({{2, 0, 0}, {0, 0, -1}}));
}

}  // namespace
}  // namespace sheaf::testing
