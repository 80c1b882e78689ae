#include <sheaf/canvas/canvas.hpp>
#include <sheaf/canvas/sheet_textures.hpp>
#include <sheaf/verify/difference.hpp>

#include "support/files.hpp"
#include "support/gpu.hpp"

namespace sheaf::testing {
namespace {

Image drawn_alone(Canvas& canvas, Texture texture) {
    const Target target = canvas.device().create_target(canvas.device().size(texture));
    {
        const Frame frame = canvas.device().begin_frame(target, colors::transparent);
        canvas.sprite(texture, {0, 0});
        canvas.render(target);
    }
    return target.read();
}

TEST(SheetTextures, FramesAreFoundByNameAndTimeAndDrawAsTheyWereBeforePacking) {
    using namespace colors;
    const SpriteSheet sheet{
        .pages = {{{{2, 2}, {red, blue, green, white}}}},
        .frames = {{.name = "turned", .rect = {{0, 0}, {1, 2}}, .turned = true, .size = {4, 3}, .offset = {1, 2}},
                   {.name = "plain", .rect = {{1, 0}, {1, 2}}, .size = {1, 2}}},
        .animations = {{"blink", {.steps = {{1, 0.5}, {0, 0.5}}}}}};
    const Headless headless = checked_headless();
    Canvas canvas(headless.device());
    std::optional<SheetTextures> textures(std::in_place, headless.device(), sheet);
    const Texture turned = (*textures)["turned"];
    EXPECT_EQ(drawn_alone(canvas, turned), sheet.unpacked(0));
    EXPECT_EQ(drawn_alone(canvas, textures->at("blink", 1.25)), sheet.unpacked(1));
    EXPECT_THAT([&] { (*textures)["gone"]; }, fails_with("no frame 'gone'"));
    textures.reset();
    EXPECT_THAT([&] { headless.device().size(turned); }, fails_with("stale"));
}

TEST(SheetTextures, EveryFrameOfEverySampleDrawsAsItUnpacks) {
    SHEAF_REQUIRE_SAMPLES();
    const Headless headless = checked_headless();
    Canvas canvas(headless.device());
    for (const auto& file : std::filesystem::recursive_directory_iterator(samples / "sheets")) {
        if (file.path().extension() != ".json" && file.path().extension() != ".plist") continue;
        const SheetTextures textures(headless.device(), read_sprite_sheet(file));
        for (int i = 0; i < std::ssize(textures.sheet().frames); ++i) {
            ASSERT_EQ(compare(drawn_alone(canvas, textures[i]), textures.sheet().unpacked(i)).pixels, 0) << file << i;
        }
    }
}

}  // namespace
}  // namespace sheaf::testing
