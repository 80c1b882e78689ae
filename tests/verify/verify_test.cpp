#include <sheaf/scene/scene.hpp>
#include <sheaf/verify/verify.hpp>

#include "support/gpu.hpp"

namespace sheaf::testing {
namespace {

Image gray_with(const std::vector<glm::ivec2>& pixels, Color color = colors::white) {
    Image image = Image::filled({100, 100}, colors::gray);
    for (const glm::ivec2 pixel : pixels) image.at(pixel.x, pixel.y) = color;
    return image;
}

TEST(Difference, PassesStrayPixelsAndFailsABlock) {
    const Image gray = gray_with({});
    EXPECT_TRUE(compare(gray, gray_with({{0, 0}, {1, 0}, {0, 1}})).same);
    EXPECT_FALSE(compare(gray, gray_with({{0, 0}, {1, 0}, {0, 1}, {1, 1}})).same);
    EXPECT_TRUE(compare(gray, gray_with({{99, 0}, {0, 1}, {99, 1}, {0, 2}})).same) << "a block does not wrap around";
}

TEST(Difference, FailsFromOnePixelInAThousand) {
    std::vector<glm::ivec2> diagonal;
    diagonal.reserve(10);
    for (int i = 0; i < 9; ++i) diagonal.emplace_back(i, i);
    EXPECT_TRUE(compare(gray_with({}), gray_with(diagonal)).same);
    diagonal.emplace_back(50, 50);
    EXPECT_FALSE(compare(gray_with({}), gray_with(diagonal)).same);
    EXPECT_EQ(compare(gray_with({}), gray_with(diagonal)).pixels, 10);
    EXPECT_EQ(difference_image(gray_with({}), gray_with(diagonal)).at(50, 50), colors::red);
}

TEST(Difference, ToleratesFourLevelsAndAnyColourOfAClearPixel) {
    EXPECT_FALSE(pixels_differ({10, 10, 10}, {14, 6, 10}));
    EXPECT_TRUE(pixels_differ({10, 10, 10}, {10, 10, 15}));
    EXPECT_FALSE(pixels_differ({255, 0, 0, 0}, colors::transparent));
    EXPECT_THAT([] { compare(gray_with({}), {}); }, fails_with("100x100 picture cannot be compared with a 0x0"));
}

TEST(Verify, CountsTheFramesInWhichASwitchChangesThePicture) {
    const auto specimen = [] {
        const Device device = checked_headless().device();
        const auto draw = [device](const Target& target, int frame) {
            target.clear(device.switches().culling && frame == 2 ? colors::black : colors::red);
        };
        const auto two_halves = [](const Target&) {
            ObjectMap map(64, 1);
            std::fill_n(map.begin(), 32, 2);
            return map;
        };
        return Specimen{device, draw, two_halves};
    };
    const VerifyReport report = verify(specimen(), specimen(), {.frames = 4, .size = {8, 8}});
    EXPECT_FALSE(report.passed());
    EXPECT_EQ(report.frames, 4);
    EXPECT_EQ(report.frames_differing, 1);
    EXPECT_EQ(report.worst_pixels, 64);
    EXPECT_EQ(report.pop_ins, 2);
    EXPECT_EQ(report.worst.frame, 2);
    EXPECT_EQ(report.worst.plain.at(0, 0), colors::red);
    EXPECT_TRUE(verify(specimen(), specimen(), {.frames = 2, .size = {8, 8}}).passed());

    const Specimen one = specimen();
    EXPECT_THAT([&] { verify(one, one); }, fails_with("a device of its own"));
}

/// A wall with a small cube in front of it, which a faulty culler loses in frame 1.
struct FaultyLevel {
    FaultyLevel() { scene.add(scene.cube(), {.position = {0, 0, -2}, .scale = {90, 90, 1}}); }

    Specimen specimen() {
        const auto draw = [this](const Target& target, int frame) {
            scene.set_look(cube,
                           {.color = colors::red, .visible = frame != 1 || !headless.device().switches().culling});
            scene.render(target, view);
        };
        return {headless.device(), draw,
                [this](const Target& target) { return object_map(scene.probe(target, view)); }};
    }

    Headless headless = checked_headless();
    Scene scene{headless.device()};
    Object cube = scene.add(scene.cube(), {.scale = {3, 3, 1}});
    View view{{.position = {0.5, 0.5, 5}, .orthographic_height = 128}, ViewSettings::basic()};
};

TEST(Verify, CatchesALostObjectOfThreeByThreePixelsAsAPopIn) {
    FaultyLevel fast;
    FaultyLevel plain;
    const VerifyReport report = verify(fast.specimen(), plain.specimen(), {.frames = 3, .size = {128, 128}});
    EXPECT_EQ(report.frames_differing, 1);
    EXPECT_EQ(report.worst_pixels, 9);
    EXPECT_EQ(report.pop_ins, 1);
}

TEST(Verify, ReportsOnlyAJumpInCullingThatSavedNoTime) {
    const std::vector<FrameCost> frames{
        {2400, 2000, 20}, {2400, 1000, 11},  // culling paid
        {2400, 400, 11},                     // it did not
        {2400, 390, 11},                     // too small a step
        {100, 100, 11},                      // the objects were removed, not culled
    };
    const std::vector<FruitlessCull> found = find_fruitless_culls(frames);
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].frame, 2);
}

}  // namespace
}  // namespace sheaf::testing
