// Khronos's test models, each judged as its README says: mostly, a tile under test must look like the sample beside it.

#include <algorithm>

#include <sheaf/model/gltf.hpp>

#include "stage.hpp"
#include "support/files.hpp"

namespace sheaf::testing {
namespace {

/// 400 pixels each way, square on from +z or from behind, with the model just fitting.
Image picture_of_sample(const std::filesystem::path& samples, const std::string& name, double side = 1) {
    const std::filesystem::path folder = samples / "gltf/khronos" / name;
    const std::filesystem::path binary = folder / "glTF-Binary" / (name + ".glb");
    const ModelData model = read_gltf(exists(binary) ? binary : folder / "glTF" / (name + ".gltf"));
    const Bounds bounds = model.bounds();

    Stage stage({400, 400});
    stage.scene.sun() = {.direction = {-0.4, -0.5, -0.75 * side}};
    stage.scene.sky() = {.background = colors::black};
    stage.view.settings.shading = Shading::physical;
    stage.view.camera = Camera::look_at(bounds.center() + glm::dvec3(0, 0, 50 * side), bounds.center());
    stage.view.camera.orthographic_height = std::max(bounds.size().x, bounds.size().y);
    stage.view.camera.far_plane = 100;
    stage.scene.add(stage.scene.load(model));
    return stage.picture();
}

/// The share of pixels that differ between two square tiles, when they are lined up to the nearest pixel or two.
double mismatch(const Image& image, glm::ivec2 tile, glm::ivec2 sample, int radius, int tolerance = 48) {
    const int side = 2 * radius + 1;
    int fewest = side * side;
    for (int shift = 0; shift < 25; ++shift) {
        int count = 0;
        for (int i = 0; i < side * side; ++i) {
            const glm::ivec2 a = tile + glm::ivec2(i % side, i / side) - radius;
            const glm::ivec2 b = a - tile + sample + glm::ivec2(shift % 5, shift / 5) - 2;
            count += within(image.at(a.x, a.y), image.at(b.x, b.y), tolerance) ? 0 : 1;
        }
        fewest = std::min(fewest, count);
    }
    return static_cast<double>(fewest) / side / side;
}

std::ptrdiff_t red_marks(const Image& image) {
    return std::ranges::count_if(image.pixels,
                                 [](Color pixel) { return pixel.r > 150 && pixel.g < 60 && pixel.b < 60; });
}

TEST(KhronosSamples, TextureSettings) {
    SHEAF_REQUIRE_SAMPLES();
    const Image image = picture_of_sample(samples, "TextureSettingsTest");
    for (int y = 78; y < 370; y += 40) EXPECT_LT(mismatch(image, {218, y}, {300, y}, 13), 0.08) << y;
    EXPECT_GT(mismatch(image, {218, 78}, {300, 158}, 13), 0.5);
    EXPECT_EQ(red_marks(image), 0);
}

TEST(KhronosSamples, NegativeScale) {
    SHEAF_REQUIRE_SAMPLES();
    const Image image = picture_of_sample(samples, "NegativeScaleTest");
    for (const glm::ivec2 tile : {glm::ivec2{200, 97}, {272, 97}, {200, 140}, {272, 140}}) {
        EXPECT_LT(mismatch(image, tile, {348, tile.y}, 13), 0.08);
    }
    for (const int y : {238, 287, 335}) EXPECT_LT(mismatch(image, {238, y}, {316, y}, 11, 16), 0.1) << y;
}

TEST(KhronosSamples, NormalTexturesMatchTheirGeometryFromBothSides) {
    SHEAF_REQUIRE_SAMPLES();
    for (const int side : {1, -1}) {
        const auto at = [&](int x, int y) { return glm::ivec2(side > 0 ? x : 399 - x, y); };
        const Image generated = picture_of_sample(samples, "NormalTangentTest", side);
        for (int y = 32; y < 330; y += 72) EXPECT_LT(mismatch(generated, at(228, y), at(170, y), 10, 14), 0.1) << y;
        const Image supplied = picture_of_sample(samples, "NormalTangentMirrorTest", side);
        for (const int y : {76, 132, 189, 246, 302}) {
            for (const int x : {66, 113, 160})
                EXPECT_LT(mismatch(supplied, at(x, y), at(20, y), 8, 14), 0.1) << x << ' ' << y;
        }
    }
}

TEST(KhronosSamples, TextureEncodingAndInterpolation) {
    SHEAF_REQUIRE_SAMPLES();
    const Image encoding = picture_of_sample(samples, "TextureEncodingTest");
    for (const int y : {148, 225, 302}) {
        for (const int x : {206, 284, 361})
            EXPECT_LT(mismatch(encoding, {x, y}, {128, y}, 14, 8), 0.05) << x << ' ' << y;
    }
    const Image interpolation = picture_of_sample(samples, "TextureLinearInterpolationTest");
    for (const int x : {99, 300}) EXPECT_NEAR(interpolation.at(x, 299).to_linear().g, 0.5, 0.03);
}

TEST(KhronosSamples, TextureTransformsInEverySlotAndSet) {
    SHEAF_REQUIRE_SAMPLES();
    const Image image = picture_of_sample(samples, "TextureTransformMultiTest");
    for (const int y : {42, 83, 167, 208, 250}) {
        for (const int x : {216, 258}) EXPECT_LT(mismatch(image, {x, y}, {300, y}, 14, 32), 0.15) << x << ' ' << y;
    }
}

TEST(KhronosSamples, VertexColorsAndTextureCoordinates) {
    SHEAF_REQUIRE_SAMPLES();
    const Image colored = picture_of_sample(samples, "VertexColorTest");
    for (const int x : {90, 200, 318}) EXPECT_LT(mismatch(colored, {x, 131}, {x, 305}, 40), 0.03) << x;

    const Image corners = picture_of_sample(samples, "TextureCoordinateTest");
    EXPECT_THAT(corners.at(100, 120), near_color(colors::yellow, 60));
    EXPECT_THAT(corners.at(300, 280), near_color(colors::green, 60));
}

TEST(KhronosSamples, AlphaModesEmissionAndUnlit) {
    SHEAF_REQUIRE_SAMPLES();
    EXPECT_EQ(red_marks(picture_of_sample(samples, "AlphaBlendModeTest")), 0);

    const Image emissive = picture_of_sample(samples, "EmissiveStrengthTest");
    for (int i = 0; i < 4; ++i) EXPECT_NEAR(emissive.at(50 + 75 * i, 175).to_linear().r, 0.1 * (1 << i), 0.03) << i;

    const Image unlit = picture_of_sample(samples, "UnlitTest");
    const Color orange = Color::from_linear({1, 0.2176F, 0, 1});
    const Color blue = Color::from_linear({0, 0.2176F, 1, 1});
    EXPECT_EQ(pixels_like(unlit, orange, 1) + pixels_like(unlit, blue, 1) + pixels_like(unlit, colors::black),
              400U * 400);
    EXPECT_GT(pixels_like(unlit, orange, 1), 20'000U);
}

}  // namespace
}  // namespace sheaf::testing
