#include <sheaf/assets/image_file.hpp>
#include <sheaf/core/file.hpp>
#include <sheaf/profile/capture.hpp>
#include <sheaf/verify/difference.hpp>

#include "run_sheaf.hpp"

namespace sheaf::testing {
namespace {

std::ptrdiff_t red_pixels_in(const std::filesystem::path& file) {
    return std::ranges::count_if(read_image(file).pixels, [](Color pixel) { return within(pixel, colors::red, 2); });
}

TEST(Render, GivesAnImageBackAtItsOwnSizeOverNothing) {
    const ScratchFolder folder;
    const Image image{{3, 2},
                      {colors::red, colors::transparent, {0, 0, 255, 128}, colors::white, colors::gray, colors::sky}};
    write_png(folder / "in.png", image);
    const nlohmann::json report = sheaf_json({"render", folder / "in.png", "-o", folder / "out.png", "--frames", "3"});
    EXPECT_EQ(compare(read_image(folder / "out.png"), image).pixels, 0);
    EXPECT_EQ(report["frames"], 3);
    EXPECT_EQ(report["draw_calls"], 1);
    EXPECT_EQ(report["objects"], 1);
    EXPECT_EQ(report["blocking_reads"], 0);
    EXPECT_GT(report["gl_calls"], 0);
    EXPECT_GE(report["frame_ms"]["p99"], report["frame_ms"]["p50"]);
    expect_refusal(run_sheaf({"render", folder / "in.png", "-o", folder / "no/out.png"}), "out.png: cannot be written");
}

TEST(Render, FramesAModelAndObeysItsCameraAndClips) {
    const ScratchFolder folder;
    const std::string picture = folder / "out.png";
    const auto render = [&](std::vector<std::string> words) {
        words.insert(words.end(), {"--size", "64x64", "--post", "off", "-o", picture, "--json"});
        words.insert(words.begin(), {"render", folder.write("a.gltf", triangle_gltf)});
        return run_sheaf(std::move(words));
    };
    EXPECT_EQ(nlohmann::json::parse(render({}).out)["triangles_drawn"], 1);
    EXPECT_GT(red_pixels_in(picture), 64 * 64 / 6);

    render({"--camera", "0"});
    EXPECT_NEAR(static_cast<double>(red_pixels_in(picture)), 32.0 * 32 / 2, 16);
    EXPECT_EQ(read_image(picture).at(34, 29), colors::red);

    render({"--clip", "vanish"});
    EXPECT_EQ(red_pixels_in(picture), 0);
    expect_refusal(render({"--clip", "jump"}), "a.gltf: the model has no clip named 'jump'");
    expect_refusal(render({"--camera", "1"}), "a.gltf: there is no camera 1");
}

TEST(Render, DependsOnTheSeedAndTheFrameAlone) {
    const ScratchFolder folder;
    const auto picture = [&](const char* seed, const char* frames) {
        sheaf_json({"render", "demo:cubes", "--count", "200", "--size", "64x48", "--post", "off", "--seed", seed,
                    "--frames", frames, "-o", folder / "out.png"});
        return read_file(folder / "out.png");
    };
    const std::string first = picture("7", "9");
    EXPECT_TRUE(picture("7", "9") == first);
    EXPECT_FALSE(picture("8", "9") == first);
    EXPECT_FALSE(picture("7", "1") == first);
}

TEST(Render, RecordsEveryFrameInACapture) {
    const ScratchFolder folder;
    write_png(folder / "in.png", Image::filled({4, 4}, colors::red));
    const Outcome outcome = run_sheaf({"render", folder / "in.png", "-o", folder / "out.png", "--frames", "5", "--off",
                                       "batching", "--capture", folder / "run.sheaf"});
    EXPECT_THAT(outcome.out, ::testing::HasSubstr("draw calls      1"));
    const Capture capture = read_capture(folder / "run.sheaf");
    EXPECT_EQ(capture.frames.size(), 5);
    EXPECT_EQ(capture.info.settings.at("batching"), "off");
    EXPECT_FALSE(capture.cut_short);
}

TEST(VerifyCommand, PassesAModelAndSavesTheWorstFrame) {
    const ScratchFolder folder;
    const nlohmann::json report = sheaf_json({"verify", folder.write("a.gltf", triangle_gltf), "--size", "48x32",
                                              "--frames", "3", "--diff", folder / "worst/frame"});
    EXPECT_EQ(report["frames"], 3);
    EXPECT_EQ(report["frames_differing"], 0);
    EXPECT_EQ(report["worst_pixels"], 0);
    EXPECT_EQ(report["pop_ins"], 0);
    EXPECT_EQ(read_image(folder / "worst/frame/difference.png").size, glm::ivec2(48, 32));
}

}  // namespace
}  // namespace sheaf::testing
