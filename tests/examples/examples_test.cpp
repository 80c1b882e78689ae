#include <sheaf/assets/image_file.hpp>

#include "playing.hpp"

namespace sheaf::testing {
namespace {

using Snapshot = ::testing::TestWithParam<const char*>;

TEST_P(Snapshot, LooksLikeItsPicture) {
    const ScratchFolder folder;
    use_virtual_display();
    send_input({"mousemove", "640", "330"});
    EXPECT_TRUE(looks_like_picture(snapshot_of(example_program(GetParam()), folder), GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Example, Snapshot,
                         ::testing::Values("01_window", "02_input", "03_sprites", "04_text", "05_shapes", "06_camera",
                                           "07_neon", "08_tile_map", "09_model", "10_walk", "11_picking", "12_lights",
                                           "13_water", "14_wind", "15_terrain", "16_blocks", "23_raw_gl"),
                         [](const auto& example) { return example.param; });

void expect_picture_with_no_display(const std::string& name, const std::string& file) {
    const ScratchFolder folder;
    ASSERT_EQ(run_program({"env", "-C", folder.path(), "-u", "DISPLAY", example_program(name)}).status, 0);
    EXPECT_TRUE(looks_like_picture(read_image(folder / file), name));
}

TEST(Example, DrawsWithNoDisplay) {
    expect_picture_with_no_display("18_headless", "headless.png");
}

TEST(Example, GeneratesCanyons) {
    if (!std::filesystem::exists(example_program("17_canyons"))) GTEST_SKIP() << "libnoise is not installed";
    expect_picture_with_no_display("17_canyons", "canyons.png");
}

TEST(Example, VerifiesItsOwnScene) {
    EXPECT_EQ(run_program({example_program("19_verify")}).out, "0 frames differ, with 0 pop-ins\n");
}

/// Matches a colour, lit or not, in which one channel is well above another.
auto has_more(std::uint8_t Color::* more, std::uint8_t Color::* less) {
    return ::testing::Truly([=](Color color) { return color.*more > color.*less + 60; });
}

TEST(Example, MovesABallInTwoWindows) {
    const ScratchFolder folder;
    const Playing playing(folder, "21_two_windows");
    ASSERT_TRUE(Playing::shows({180, 120}, colors::orange));
    send_input({"search", "--name", "^World$", "windowmove", "0", "300"});
    EXPECT_TRUE(Playing::shows({360, 480}, has_more(&Color::r, &Color::b)));
    send_input({"mousemove", "180", "210", "click", "1"});
    EXPECT_TRUE(Playing::shows({180, 210}, colors::orange));
    EXPECT_TRUE(Playing::shows({360, 558}, has_more(&Color::r, &Color::b)));
    EXPECT_TRUE(playing.shows_its_picture({720, 700}));
}

TEST(Example, FillsItsProgressBarFromAWorker) {
    const ScratchFolder folder;
    const Playing playing(folder, "22_loading");
    EXPECT_TRUE(Playing::shows({770, 452}, Color::hex(0x3ddbc0)));
    EXPECT_TRUE(playing.shows_its_picture({800, 480}));
}

TEST(Example, SharesAWindowAndTexturesWithSdl) {
    if (!std::filesystem::exists(example_program("24_sdl"))) GTEST_SKIP() << "SDL2 is not installed";
    const ScratchFolder folder;
    Playing playing(folder, "24_sdl");
    ASSERT_TRUE(Playing::shows({10, 350}, Color::hex(0x333366))) << "the host's background";
    EXPECT_TRUE(Playing::shows({145, 155}, Color::hex(0xe05040))) << "the host's texture, drawn by Sheaf";
    EXPECT_TRUE(Playing::shows({460, 130}, colors::orange)) << "Sheaf's texture, drawn by the host";
    EXPECT_TRUE(playing.shows_its_picture({640, 360}));
    send_input({"key", "Escape"});
    EXPECT_EQ(playing.process().wait().status, 0);
}

TEST(Example, ShowsASceneInAnImguiPanel) {
    const ScratchFolder folder;
    const Playing playing(folder, "25_imgui");
    ASSERT_TRUE(Playing::shows({175, 56}, Color::hex(0x3070e0))) << "ImGui's blue button";
    EXPECT_TRUE(Playing::shows({465, 210}, has_more(&Color::r, &Color::b))) << "Sheaf's red sphere";
    send_input({"mousemove", "175", "56", "sleep", "0.5", "mousedown", "1", "sleep", "0.5", "mouseup", "1"});
    EXPECT_TRUE(Playing::shows({465, 210}, has_more(&Color::b, &Color::r)));
    EXPECT_TRUE(playing.shows_its_picture({720, 400}));
}

TEST(Example, DrawsInAQtWidgetUnderQPainter) {
    if (!std::filesystem::exists(example_program("26_qt"))) GTEST_SKIP() << "Qt 6 is not installed";
    const ScratchFolder folder;
    const Playing playing(folder, "26_qt");
    ASSERT_TRUE(Playing::shows({600, 25}, Color::hex(0x41cd52))) << "QPainter's heading";
    EXPECT_TRUE(playing.shows_its_picture({640, 400})) << "Sheaf's chart";
    send_input({"search", "--name", "^Chart$", "windowsize", "900", "600"});
    EXPECT_TRUE(Playing::shows({870, 25}, Color::hex(0x41cd52)));
    EXPECT_TRUE(Playing::shows({450, 400}, has_more(&Color::b, &Color::r))) << "the chart, in Qt's new framebuffer";
}

}  // namespace
}  // namespace sheaf::testing
