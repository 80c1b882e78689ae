#include "run_sheaf.hpp"

namespace sheaf::testing {
namespace {

nlohmann::json render_demo(std::vector<std::string> words) {
    const ScratchFolder folder;
    words.insert(words.begin(), {"render", "--size", "320x180", "-o", folder / "out.png"});
    return sheaf_json(std::move(words));
}

TEST(QuadsDemo, IsOneDrawForTenThousand) {
    const nlohmann::json fast = render_demo({"demo:quads", "--frames", "5"});
    EXPECT_EQ(fast["draw_calls"], 1);
    EXPECT_LT(fast["gl_calls"], 40);
    EXPECT_EQ(render_demo({"demo:quads", "--off", "all"})["draw_calls"], 10'000);
}

TEST(CityDemo, TakesAFewDrawsAndDrawsATenthOfWhatIsInView) {
    const nlohmann::json gpu = render_demo({"demo:city", "--count", "100000"});
    EXPECT_EQ(gpu["objects"], 100'000);
    EXPECT_LE(gpu["draw_calls"], 40);
    EXPECT_EQ(gpu["blocking_reads"], 0);
    const nlohmann::json frustum = render_demo({"demo:city", "--count", "100000", "--culling", "frustum"});
    EXPECT_LT(gpu["objects_drawn"].get<int>() * 10, frustum["objects_drawn"].get<int>());
}

TEST(CityDemo, HasExactlyAsManyObjectsAsWereAskedFor) {
    for (const int count : {1, 2, 25}) {
        EXPECT_EQ(render_demo({"demo:city", "--count", std::to_string(count)})["objects"], count);
    }
}

TEST(Demos, AreTheSameFastAndPlain) {
    for (const std::vector<std::string>& demo : {std::vector<std::string>{"demo:quads", "--frames", "2"},
                                                 {"demo:sprites", "--frames", "2"},
                                                 {"demo:cubes", "--frames", "2", "--count", "3000"},
                                                 {"demo:city", "--frames", "3"},
                                                 {"demo:city", "--frames", "14", "--culling", "queries"}}) {
        std::vector<std::string> words{"verify", "--size", "320x180"};
        words.insert(words.end(), demo.begin(), demo.end());
        const nlohmann::json report = sheaf_json(std::move(words));
        EXPECT_EQ(report["frames_differing"], 0) << demo[0];
        EXPECT_EQ(report["pop_ins"], 0) << demo[0];
    }
}

}  // namespace
}  // namespace sheaf::testing
