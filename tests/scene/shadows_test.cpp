#include "stage.hpp"

namespace sheaf::testing {
namespace {

/// White ground under a sun alone, seen from above and in front. Lit ground is white, and shadow is black.
struct Yard : Stage {
    explicit Yard(glm::vec3 sun = {-1, -1, 0}, glm::ivec2 size = {128, 128}) : Stage(size) {
        scene.sky().intensity = 0;
        scene.sky().background = colors::blue;
        scene.sun() = {sun, colors::white, glm::pi<float>() / -glm::normalize(sun).y};
        scene.add(scene.plane(), {.scale = glm::vec3(400)});
        view.settings.shadows = {};
        view.camera = Camera::look_at({0, 8, 4}, {0, 0, 0});
    }
};

TEST(Shadows, AreCastByWhatIsOffScreen) {
    Yard yard;
    const Object caster = yard.cube({300, 300, 0}, colors::red, glm::vec3(2));
    EXPECT_EQ(yard.count().objects_drawn, 1U);
    EXPECT_EQ(yard.color_at({0, 0, 0}), colors::black);
    EXPECT_EQ(yard.color_at({0, 0, 1.5}), colors::white);
    yard.scene.set_look(caster, {.casts_shadow = false});
    EXPECT_EQ(yard.color_at({0, 0, 0}), colors::white);
}

TEST(Shadows, AreCastByWhatIsHidden) {
    Yard yard({-1, -0.3F, 0});
    yard.view.camera = Camera::look_at({0, 2, 8}, {0, 0, 0});
    yard.cube({3, 2, 4}, colors::red, {5, 4, 0.2F});
    yard.cube({4, 0.75, 0}, colors::green, {0.5F, 1.5F, 1});
    yard.count();
    EXPECT_EQ(yard.count().objects_drawn, 2U);
    EXPECT_EQ(yard.color_at({0, 0, 0}), colors::black);
}

TEST(Shadows, LeaveNoAcneUnderALowSun) {
    for (const glm::vec3 sun : {glm::vec3{-1, -0.05F, 0}, {-1, -0.2F, 0.7F}, {0.3F, -0.1F, -1}, {0, -1, 0}}) {
        Yard yard(sun);
        yard.view.camera = Camera::look_at({0, 6, 0}, {3, 0, -15});
        const Image image = yard.picture();
        EXPECT_EQ(pixels_like(image, colors::white) + pixels_like(image, colors::blue), image.pixels.size());
    }
}

TEST(Shadows, TouchTheirCasterUnderALowSun) {
    Yard yard({-1, -0.1F, 0});
    yard.view.camera = Camera::look_at({-1, 2, 0.1}, {-0.2, 0, 0});
    yard.cube({0, 0.5, 0}, colors::red, {0.1F, 1, 4});
    const Image image = yard.picture();
    for (const double x : {-0.08, -0.2, -0.8}) EXPECT_EQ(yard.color_in(image, {x, 0, 0}), colors::black) << x;
}

TEST(Shadows, DoNotShimmerAsTheCameraMoves) {
    // The camera steps by whole pixels, so a steady shadow moves across the picture and is otherwise unchanged.
    Yard yard({-1, -1.3F, 0.4F});
    yard.scene.add(yard.scene.cube(), {{3, 4, -1}, turn(0.5F), {0.7F, 0.01F, 3}}, {.color = colors::black});
    yard.view.settings.shadows = {.cascades = 1, .size = 128, .range = 12};
    constexpr double pixel = 0.125;
    const auto picture_from = [&](int step) {
        yard.view.camera = Camera::look_at({step * pixel, 6, 0}, {step * pixel, 0, 0});
        yard.view.camera.orthographic_height = 128 * pixel;
        return yard.picture();
    };
    const Image first = picture_from(0);
    EXPECT_LT(pixels_like(first, colors::white) + pixels_like(first, colors::black) + 100, first.pixels.size());
    for (const int step : {1, 7, 19, 33}) {
        const Image moved = picture_from(step);
        for (int i = 0; i < 128 * 90; ++i) {
            ASSERT_THAT(moved.at(i % 90, i / 90), near_color(first.at(i % 90 + step, i / 90), 2)) << step;
        }
    }
}

TEST(Shadows, AreDrawnAgainOnlyWhereSomethingChanged) {
    Yard yard;
    yard.switches().culling_mode = Culling::frustum;
    const Object near = yard.cube({1, 1, 0});
    const Object far = yard.cube({0, 1, -90});
    const Object beyond = yard.cube({0, 1, 900});
    const std::uint64_t all = yard.count().draw_calls;
    const std::uint64_t none = yard.count().draw_calls;
    const std::uint64_t one = (all - none) / 3;
    ASSERT_GT(one, 0U);
    const auto draws_after_moving = [&](Object object) {
        yard.scene.move(object, {.position = yard.scene.transform(object).position + 0.5});
        return yard.count().draw_calls;
    };
    EXPECT_EQ(draws_after_moving(beyond), none);
    EXPECT_EQ(draws_after_moving(far), none + one);
    EXPECT_EQ(draws_after_moving(near), all);
    yard.view.camera.position.x += 0.05;
    EXPECT_EQ(yard.count().draw_calls, none);
    yard.scene.sun().direction.z += 0.01F;
    EXPECT_EQ(yard.count().draw_calls, all);
}

TEST(Shadows, OfImmediateObjectsGoWithThem) {
    Yard yard;
    const Image with = yard.picture([&] { yard.scene.draw(yard.scene.cube(), {.position = {3, 3, 0}}); });
    EXPECT_EQ(yard.color_in(with, {0, 0, 0}), colors::black);
    EXPECT_EQ(yard.color_at({0, 0, 0}), colors::white);
}

TEST(Shadows, AreRightAMillionMetresOut) {
    Yard yard({-1, -1, -0.5F});
    const glm::dvec3 out{1e6, 0, -2e6};
    yard.scene.add(yard.scene.plane(), {.position = out, .scale = glm::vec3(50)});
    yard.cube(out + glm::dvec3(4, 4, 2), colors::red, glm::vec3(0.5F));
    yard.view.camera.position += out;
    const Image image = yard.picture();
    EXPECT_EQ(yard.color_in(image, out), colors::black);
    EXPECT_GT(pixels_like(image, colors::white), image.pixels.size() * 95 / 100);
}

TEST(CutOuts, NeitherCastASolidShadowNorHideWhatIsBehind) {
    Yard yard({-1, -1, 0});
    const Material leaves{.texture = {shared_image({2, 1}, {colors::green, colors::transparent}), {Filter::nearest}},
                          .alpha_mode = AlphaMode::mask,
                          .unlit = true};
    yard.scene.add(yard.scene.load(plane_mesh(), leaves), {.position = {1, 3, 0}, .scale = {6, 1, 8}});
    yard.scene.add(yard.scene.load(sphere_mesh(), {.color = colors::red, .unlit = true}), {.position = {3.5, 0.5, 0}});
    yard.view.camera = Camera::look_at({0, 30, 0}, {0, 0, 0});
    yard.view.camera.orthographic_height = 14;
    yard.count();
    const Image image = yard.picture();
    EXPECT_EQ(yard.color_in(image, {-1, 3, 0}), colors::green);
    EXPECT_EQ(yard.color_in(image, {3.5, 0.5, 0}), colors::red);
    EXPECT_EQ(yard.color_in(image, {-4, 0, 0}), colors::black);

    yard.scene.sun().direction.x = 1;  // now the clear half's shadow would fall in the open
    const Image other_way = yard.picture();
    EXPECT_EQ(yard.color_in(other_way, {2, 0, 2}), colors::black);
    EXPECT_EQ(yard.color_in(other_way, {5.5, 0, 2}), colors::white);
}

TEST(Shadows, RefuseSettingsOutOfRange) {
    Yard yard;
    yard.view.settings.shadows.cascades = 5;
    EXPECT_THAT([&] { yard.count(); }, fails_with("1 to 4 cascades"));
}

}  // namespace
}  // namespace sheaf::testing
