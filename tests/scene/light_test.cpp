#include <random>

#include "stage.hpp"

namespace sheaf::testing {
namespace {

constexpr float pi = glm::pi<float>();

Color gray_of(float light) {
    return Color::from_linear({light, light, light, 1});
}

HdrImage even_sky(float light) {
    return {{16, 8}, std::vector(std::size_t{16} * 8, glm::vec3(light))};
}

TEST(Sun, LightsByTheCosine) {
    Stage stage;
    stage.scene.sky().intensity = 0;
    stage.scene.sun() = {{0, -std::sin(1.0F), -std::cos(1.0F)}, colors::white, pi};
    stage.sheet({0, 0, 0}, 20, {.color = gray_of(0.5F)});
    EXPECT_THAT(stage.color_at({0, 0, 0}), near_color(gray_of(0.5F * std::cos(1.0F)), 1));
}

TEST(Material, WhiteVanishesInAWhiteFurnace) {
    for (const bool from_image : {false, true}) {
        Stage stage;
        stage.view.settings.shading = Shading::physical;
        stage.scene.sky() = Sky::uniform(gray_of(0.5F));
        if (from_image) stage.scene.set_environment(even_sky(0.5F));
        for (int i = 0; i < 15; ++i) {
            const Material white{.metallic = static_cast<float>(i % 3) / 2, .roughness = static_cast<float>(i % 5) / 4};
            stage.scene.add(stage.scene.load(sphere_mesh(), white),
                            {.position = {i % 5 * 2 - 4, i % 3 * 2 - 2, 0}, .scale = glm::vec3(2)});
        }
        EXPECT_EQ(pixels_like(stage.picture(), gray_of(0.5F), 1), 64U * 64);
        EXPECT_EQ(stage.count().objects_drawn, 15U);
    }
}

TEST(Material, ReflectsTheSunAsTheGltfBrdfSays) {
    Stage stage;
    stage.view.settings.shading = Shading::physical;
    stage.view.camera.orthographic_height = 4;
    stage.scene.sky().intensity = 0;
    stage.scene.sun() = {{0, 0, -1}, colors::white, 1};
    const Object sheet = stage.sheet({0, 0, 0}, 20, {.metallic = 1, .roughness = 0.75F});
    // Head on, D is 1 / (pi * alpha^2) and the visibility term is 1 / 4.
    const float specular = 1 / (4 * pi * std::pow(0.75F, 4.0F));
    EXPECT_THAT(stage.color_at({0, 0, 0}), near_color(gray_of(specular), 1));
    stage.scene.set_material(stage.scene.look(sheet).material, {.roughness = 0.75F});
    EXPECT_THAT(stage.color_at({0, 0, 0}), near_color(gray_of(0.96F / pi + 0.04F * specular), 1));
}

TEST(Environment, LightsAndReflectsFromTheRightSide) {
    Stage stage;
    stage.view.settings.shading = Shading::physical;
    HdrImage sky{{64, 32}, {}};
    for (int i = 0; i < 64 * 32; ++i) sky.pixels.emplace_back(i % 64 >= 32, i < 64 * 16, 0);  // red at +x, green above
    stage.scene.set_environment(sky);
    stage.scene.sky().background.reset();
    const Model ball = stage.scene.load(sphere_mesh(), {.metallic = 1, .roughness = 0});
    stage.scene.add(ball, {.scale = glm::vec3(6)});
    const Image mirror = stage.picture();
    EXPECT_EQ(mirror.at(60, 3), colors::yellow);
    EXPECT_THAT(mirror.at(39, 39), near_color(colors::red, 6));
    EXPECT_THAT(mirror.at(25, 25), near_color(colors::green, 6));

    stage.view.settings.shading = Shading::diffuse;
    const Color matt = stage.picture().at(32, 32);  // faces +z, and sees half of each
    EXPECT_THAT(matt, near_color(Color::from_linear({0.5F, 0.5F, 0, 1}), 4));
}

TEST(Lights, FallOffWithTheSquareOfDistance) {
    Stage stage({65, 65});
    stage.scene.sky().intensity = 0;
    stage.sheet({0, 0, 0}, 40);
    const LightId id = stage.scene.add(Light{.position = {0, 0, 2}, .intensity = pi});
    EXPECT_THAT(stage.color_at({0, 0, 0}), near_color(gray_of(0.25F), 1));
    stage.scene.light(id).position.z = 4;
    EXPECT_THAT(stage.color_at({0, 0, 0}), near_color(gray_of(0.0625F * (1 - std::pow(16 / (100 * pi), 2.0F))), 1));
    stage.scene.remove(id);
    EXPECT_EQ(stage.color_at({0, 0, 0}), colors::black);
}

TEST(Lights, KeepASpotWithinItsCone) {
    Stage stage;
    stage.scene.sky().intensity = 0;
    stage.sheet({0, 0, 0}, 40);
    stage.scene.add(Light{LightKind::spot, {0, 0, 3}, {0, 0, -1}, colors::red, 100, 20, 0.5F, pi / 4});
    EXPECT_EQ(stage.color_at({1, 0, 0}), colors::red);
    EXPECT_EQ(stage.color_at({3.3, 0, 0}), colors::black);
}

TEST(Lights, HundredsAddUpAtEveryPixel) {
    Stage stage({48, 48});
    stage.scene.sky().intensity = 0;
    stage.view.camera = Camera::look_at({0, 6, 12}, {0, 0, 0});
    stage.scene.add(stage.scene.plane(), {.scale = glm::vec3(500)});
    std::mt19937 random(2);
    std::uniform_real_distribution<float> unit;
    std::vector<Light> lights;
    for (int i = 0; i < 400; ++i) {
        lights.push_back({.position = {60 * unit(random) - 30, 1 + unit(random), 20 - 70 * unit(random)},
                          .intensity = 1,
                          .range = 2 + 4 * unit(random)});
        stage.scene.add(lights.back());
    }
    const Image image = stage.picture();
    for (int i = 48 * 4; i < 48 * 48; ++i) {
        const Ray ray = stage.view.camera.ray(glm::vec2(glm::ivec2(i % 48, i / 48)) + 0.5F, image.size);
        double sum = 0;
        for (const Light& light : lights) {
            const glm::dvec3 offset = light.position - ray.at(-ray.origin.y / ray.direction.y);
            const double away = glm::length(offset);
            sum += std::max(1 - std::pow(away / *light.range, 4), 0.0) * offset.y / std::pow(away, 3) / pi;
        }
        ASSERT_THAT(image.pixels[i], near_color(gray_of(static_cast<float>(sum)), 2)) << i;
    }
}

TEST(Fog, TakesHalfTheLightAtItsHalfDistance) {
    Stage stage;
    stage.scene.fog() = {.half_distance = 8, .start = 2, .color = colors::black};
    stage.sheet({0, 0, 0}, 20);
    EXPECT_THAT(stage.color_at({0, 0, 0}), near_color(gray_of(0.5F), 1));
}

TEST(Post, ExposesAndToneMapsByTheNeutralCurve) {
    for (const HdrFormat format : {HdrFormat::r11g11b10f, HdrFormat::rgba16f}) {
        Stage stage;
        stage.view.settings.post = {.format = format, .exposure = 0.125F};
        stage.sheet({0, 0, 0}, 20, {.color = colors::black, .emissive = colors::white, .emissive_strength = 4});
        EXPECT_THAT(stage.color_at({0, 0, 0}), near_color(gray_of(0.5F - 0.04F), 1));
        stage.view.settings.post.exposure = 0.25F;
        EXPECT_THAT(stage.color_at({0, 0, 0}), near_color(gray_of(1 - 0.24F * 0.24F / (0.96F - 0.52F)), 1));
        stage.view.settings.post.tone_map = ToneMap::none;
        EXPECT_EQ(stage.color_at({0, 0, 0}), colors::white);
    }
}

TEST(Post, LeavesTheColoursOfWhatIsNotLit) {
    Stage stage;
    stage.view.settings.post = {.format = HdrFormat::rgba16f};
    for (const Color color : {Color::hex(0x3a3f47), Color::hex(0xc08020), Color::hex(0x80a0c0)}) {
        stage.scene.sky().background = color;
        stage.sheet({0, 0, 0}, 4, {.color = color, .unlit = true});
        const Image image = stage.picture([&] { stage.scene.line({-9, 4, 0}, {9, 4, 0}, color, 3); });
        EXPECT_EQ(pixels_like(image, color, 1), image.pixels.size());
        stage.scene.unload(stage.scene.plane());
    }
}

TEST(Post, IsOnePassThatMatchesThree) {
    Stage stage({96, 96});
    build_town(stage, 4);
    stage.scene.sun() = {};
    stage.view.camera = Camera::look_at({-9, 20, 9}, {20, 0, -20});
    stage.scene.sky().background.reset();
    const std::uint64_t without = stage.count().draw_calls;
    stage.view.settings.post = {.format = HdrFormat::rgba16f, .fxaa = false};
    const Image merged = stage.picture();
    stage.view.settings.post.fxaa = true;
    EXPECT_EQ(stage.count().draw_calls, without + 1);
    stage.view.settings.post = {.format = HdrFormat::rgba16f, .fxaa = false, .merge_passes = false};
    EXPECT_EQ(stage.count().draw_calls, without + 3);
    EXPECT_TRUE(compare(merged, stage.picture()).same);
}

TEST(Post, FxaaAndMsaaBringAnEdgeNearerToItsTrueCoverage) {
    const auto error_with = [](const ViewSettings& settings) {
        Stage stage;
        stage.view = View({.position = {0, 0, 10}, .orthographic_height = 64}, settings);
        stage.view.settings.shading = Shading::diffuse;
        stage.scene.add(stage.scene.cube(), {{0, -100, 0}, turn(0.125F, {0, 0, 1}), {400, 200, 1}});
        const Image image = stage.picture();
        double error = 0;
        for (int x = 8; x < 56; ++x) {
            double covered = 0;
            for (int y = 0; y < 64; ++y) covered += image.at(x, y).to_linear().g;
            error += std::abs(covered - (32 + 100 / std::cos(0.125) - 100 + (x - 31.5) * std::tan(0.125)));
        }
        return error / 48;
    };
    const double aliased = error_with(ViewSettings::basic());
    EXPECT_NEAR(aliased, 0.25, 0.03);
    EXPECT_LT(error_with({.post = {.format = HdrFormat::rgba16f, .tone_map = ToneMap::none}}), aliased / 2);
    EXPECT_LT(
        error_with({.post = {.format = HdrFormat::rgba16f, .tone_map = ToneMap::none, .fxaa = false}, .samples = 4}),
        aliased / 2);
}

TEST(Post, BloomSpreadsLightBeyondABrightThing) {
    Stage stage;
    stage.view.settings.post = {.tone_map = ToneMap::none};
    stage.sheet({0, 0, 0}, 1, {.emissive = colors::white, .emissive_strength = 200});
    EXPECT_EQ(stage.color_at({2, 0, 0}), colors::black);
    stage.view.settings.post.bloom = 0.05F;
    EXPECT_GT(stage.color_at({2, 0, 0}).g, stage.color_at({5, 0, 0}).g + 10);
}

TEST(Msaa, KeepsThePlainPicture) {
    const Script script = [](Stage& stage) {
        build_town(stage, 12);
        stage.view.settings.samples = 4;
        return [&stage](int frame) { stage.view.camera = Camera::look_at({frame, 2, 5}, {40, 0, -90}); };
    };
    EXPECT_TRUE(verify_script(script, {.frames = 3, .size = {97, 61}}).passed());
}

}  // namespace
}  // namespace sheaf::testing
