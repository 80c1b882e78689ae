#include <random>

#include "stage.hpp"

namespace sheaf::testing {
namespace {

Texture plain_texture(const Stage& stage, Color color, Filter filter = Filter::linear) {
    return stage.headless.device().load(Image::filled({4, 4}, color), {filter});
}

TEST(Billboards, FaceTheCameraUprightAndHideBehindThings) {
    Stage stage;
    const Image corners{{2, 2}, {colors::red, colors::green, colors::blue, colors::white}};
    const Texture texture = stage.headless.device().load(corners, {Filter::nearest});
    stage.view.camera = Camera::look_at({-6, 5, 6}, {0, 0, 0});
    stage.cube({-3, 2.5, 3}, colors::yellow, glm::vec3(0.5F));
    const Image image = stage.picture([&] { stage.scene.sprite(texture, {.size = {8, 8}}); });
    EXPECT_EQ(image.at(15, 15), colors::red);
    EXPECT_EQ(image.at(49, 15), colors::green);
    EXPECT_EQ(image.at(15, 49), colors::blue);
    EXPECT_EQ(image.at(32, 32), colors::yellow);
    EXPECT_EQ(image.at(5, 32), colors::black);
}

TEST(Billboards, LieFlatOnASurface) {
    Stage stage;
    stage.view.camera = Camera::look_at({0, 6, 6}, {0, 0, 0});
    stage.scene.add(stage.scene.plane(), {.scale = glm::vec3(30)});
    const BillboardStyle on_ground{Facing::flat, turn(-glm::half_pi<float>(), {1, 0, 0}), {0, 0}};
    const Image image =
        stage.picture([&] { stage.scene.sprite(plain_texture(stage, colors::red), {.size = {3, 2}}, on_ground); });
    EXPECT_EQ(stage.color_in(image, {2.7, 0, 1.7}), colors::red);
    EXPECT_EQ(stage.color_in(image, {2.7, 0, 2.3}), colors::white);
    EXPECT_EQ(stage.color_in(image, {-0.3, 0, 1}), colors::white);
}

TEST(Billboards, BlendFromBackToFrontAcrossTextures) {
    Stage stage;
    const Image image = stage.picture([&] {
        stage.scene.sprite(plain_texture(stage, colors::red.with_alpha(128), Filter::mipmap), {.position = {0, 0, 2}});
        stage.scene.sprite(plain_texture(stage, colors::white), {.color = colors::blue});
        stage.scene.sprite(plain_texture(stage, colors::green), {.position = {0, 0, 4}}, {.additive = true});
    });
    EXPECT_THAT(image.at(32, 32), near_color(Color{128, 255, 127}, 1));
}

TEST(Billboards, AHundredThousandParticlesAndTheirLabelAreOneDraw) {
    Stage stage;
    std::mt19937 random(6);
    std::uniform_real_distribution<double> spread(-4, 4);
    std::vector<Billboard> particles(100'000);
    for (Billboard& particle : particles)
        particle = {{spread(random), spread(random), spread(random)}, {0.2F, 0.2F}, colors::red};
    const Counters counters = stage.count([&] {
        stage.scene.sprites({}, particles);
        stage.scene.sprite(plain_texture(stage, colors::blue), {});
        stage.scene.text("Hi", {0, 0, 1}, {.size = 2});
    });
    EXPECT_EQ(counters.draw_calls, 1U);
    EXPECT_EQ(counters.objects_drawn, 100'003U);
    EXPECT_GT(pixels_like(stage.headless.target().read(), colors::red, 8), 2000U);
}

TEST(WorldText, IsCentredOnItsPositionAtItsSize) {
    Stage stage({128, 128});
    stage.view.camera.orthographic_height = 8;
    const auto draw = [&] {
        stage.scene.text("H", {0, 0, 0},
                         {.size = 4, .color = colors::red, .outline = 0.05F, .outline_color = colors::blue});
    };
    const Image image = stage.picture(draw);
    std::vector<int> rows;
    for (int y = 0; y < 128; ++y) {
        if (image.at(49, y) == colors::red) rows.push_back(y);
    }
    EXPECT_NEAR(static_cast<double>(rows.size()), 0.729 * 64, 2);  // the built-in font's capitals
    EXPECT_NEAR((rows.front() + rows.back()) / 2.0, 63, 2);
    EXPECT_EQ(image.at(49, rows.front() - 3), colors::blue);
    EXPECT_EQ(image.at(127 - 49, rows.back() - 2), colors::red);
}

}  // namespace
}  // namespace sheaf::testing
