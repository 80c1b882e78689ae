#include <sheaf/assets/image_file.hpp>

#include "run_sheaf.hpp"

namespace sheaf::testing {
namespace {

/// A map and a sheet, both named .json, of a red and a blue pixel.
class FlatFiles : public ::testing::Test {
protected:
    FlatFiles() { write_png(folder / "art.png", {{2, 1}, {colors::red, colors::blue}}); }

    Image rendered(const std::string& subject, int frames) const {
        sheaf_json({"render", subject, "-o", folder / "out.png", "--frames", std::to_string(frames)});
        return read_image(folder / "out.png");
    }

    ScratchFolder folder;
    std::string map = folder.write("map.JSON", R"({"width": 3, "height": 1, "tilewidth": 1, "tileheight": 1,
        "backgroundcolor": "#00ff00", "layers": [{"type": "tilelayer", "name": "frames", "width": 3, "height": 1,
                                                  "parallaxx": 0, "offsetx": -1, "data": [2, 0, 1]}],
        "tilesets": [{"firstgid": 1, "tilewidth": 1, "tileheight": 1, "image": "art.png", "tiles": [{"id": 0,
                      "animation": [{"tileid": 0, "duration": 20}, {"tileid": 1, "duration": 900}]}]}]})");
    std::string sheet = folder.write("art.json", R"({"frames": {"a": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}},
        "animations": {"still": ["a"]}})");
};

TEST_F(FlatFiles, AMapRendersAtItsOwnSizeOverNothingAndAnimates) {
    using namespace colors;
    EXPECT_EQ(rendered(map, 1), (Image{{4, 1}, {blue, transparent, red, transparent}}));
    EXPECT_EQ(rendered(map, 3).at(2, 0), blue);
    EXPECT_EQ(sheaf_json({"verify", map, "--frames", "3"})["frames_differing"], 0);
}

TEST_F(FlatFiles, ASheetRendersItsFramesAndAnimations) {
    EXPECT_EQ(std::ranges::count(rendered(sheet, 1).pixels, colors::blue), 2);
}

TEST_F(FlatFiles, InfoTellsAMapFromASheetByContent) {
    EXPECT_EQ(sheaf_json({"info", map})["orientation"], "orthogonal");
    EXPECT_EQ(sheaf_json({"info", sheet})["frames"], 1);
    expect_refusal(run_sheaf({"info", folder.write("other.json", "{}")}), "other.json: is not a Tiled map");
}

}  // namespace
}  // namespace sheaf::testing
