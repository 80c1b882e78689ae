#include <random>

#include "stage.hpp"

namespace sheaf::testing {
namespace {

constexpr glm::ivec2 small{160, 96};

Camera street_camera(int frame) {
    const glm::dvec3 eye{50, 1.7, -2 - 0.15 * frame};
    return Camera::look_at(eye, eye + glm::dvec3(std::sin(0.7 + frame * 0.01), 0, -1));
}

/// A script in the town, with a camera for each frame.
Script town_seen_by(const std::function<Camera(int)>& camera_at) {
    return [=](Stage& stage) {
        build_town(stage, 14);
        return [=, &stage](int frame) { stage.view.camera = camera_at(frame); };
    };
}

void expect_same(const Script& script, const VerifyOptions& options, const Switches& fast = {}) {
    const VerifyReport report = verify_script(script, options, fast);
    EXPECT_EQ(report.frames_differing, 0) << "worst in frame " << report.worst.frame << ": " << report.worst_pixels;
    EXPECT_EQ(report.pop_ins, 0U);
    EXPECT_LT(pixels_like(report.worst.plain, colors::black), report.worst.plain.pixels.size());
}

std::uint64_t drawn_after_settling(Stage& stage, Culling mode) {
    stage.switches().culling_mode = mode;
    for (int i = 0; i < 12; ++i) stage.count();
    const Counters counters = stage.count();
    EXPECT_EQ(counters.blocking_reads, 0U);
    return counters.objects_drawn;
}

TEST(Culling, EachModeDrawsLessThanTheOneBefore) {
    Stage stage(small);
    build_town(stage, 40);
    stage.view.camera = street_camera(0);
    EXPECT_EQ(drawn_after_settling(stage, Culling::none), 6400U);
    const std::uint64_t frustum = drawn_after_settling(stage, Culling::frustum);
    EXPECT_LT(frustum, 6000U);
    EXPECT_LT(drawn_after_settling(stage, Culling::queries), frustum / 2);
    EXPECT_LT(drawn_after_settling(stage, Culling::gpu), frustum / 10);
}

TEST(Culling, WorksInTheVeryFirstFrame) {
    Stage stage(small);
    build_town(stage, 40);
    stage.view.camera = street_camera(0);
    EXPECT_LT(stage.count().objects_drawn, 600U);
}

TEST(Culling, KeepsThePictureThroughCameraCuts) {
    const auto anywhere = [](int frame) {
        std::mt19937 random(frame);
        const auto place = [&] {
            return glm::dvec3(random() % 14 * 10, 1 + random() % 20, -static_cast<double>(random() % 140));
        };
        const glm::dvec3 eye = place();
        return Camera::look_at(eye, place());
    };
    for (const Culling mode : {Culling::gpu, Culling::queries}) {
        expect_same(town_seen_by(anywhere), {.frames = 12, .size = small}, {.culling_mode = mode});
    }
}

TEST(Culling, KeepsThePictureThroughAFastTurnAfterStandingStill) {
    const auto spin = [](int frame) {
        return Camera{.position = {70, 1.7, -70}, .rotation = turn(0.4F * static_cast<float>(std::max(frame - 12, 0)))};
    };
    for (const Culling mode : {Culling::gpu, Culling::queries}) {
        expect_same(town_seen_by(spin), {.frames = 24, .size = small}, {.culling_mode = mode});
    }
}

TEST(Culling, ByQueriesLetsNothingPopInDownAStreet) {
    expect_same(town_seen_by(street_camera), {.frames = 80, .size = small}, {.culling_mode = Culling::queries});
}

TEST(Culling, KeepsThePictureAtOddAndTinySizes) {
    for (const glm::ivec2 size : {glm::ivec2{1, 1}, {1, 37}, {9, 7}, {129, 65}, {257, 3}}) {
        SCOPED_TRACE(::testing::PrintToString(size));
        expect_same(town_seen_by(street_camera), {.frames = 3, .size = size});
    }
}

TEST(Culling, KeepsThePictureThroughResizesAndChangesOfMode) {
    Stage fast;
    Stage plain;
    plain.switches() = Switches::plain();
    for (Stage* stage : {&fast, &plain}) build_town(*stage, 10);
    std::mt19937 random(3);
    for (int frame = 0; frame < 16; ++frame) {
        const glm::ivec2 size{20 + random() % 150, 20 + random() % 150};
        fast.switches().culling_mode = frame % 3 == 0 ? culling_names[random() % 4].second : Culling::gpu;
        for (Stage* stage : {&fast, &plain}) {
            stage->headless.target().resize(size);
            stage->view.camera = street_camera(frame);
        }
        EXPECT_TRUE(compare(fast.picture(), plain.picture()).same) << frame;
    }
}

TEST(Culling, KeepsThePictureInAnOrthographicView) {
    const auto isometric = [](int frame) {
        Camera camera = Camera::look_at({frame * 3 - 20, 25, 30}, {70, 0, -70});
        camera.orthographic_height = 40;
        return camera;
    };
    expect_same(town_seen_by(isometric), {.frames = 5, .size = small});
}

TEST(Culling, KeepsWhatSurroundsTheCameraOrCrossesTheNearPlane) {
    const Script script = [](Stage& stage) {
        stage.scene.add(stage.scene.load(sphere_mesh(), {.color = colors::blue, .double_sided = true}),
                        {.scale = glm::vec3(60)});
        stage.cube({0.3, -0.3, 0}, colors::red, {0.4F, 0.4F, 40});
        stage.cube({0, 0, 0}, colors::green, {3, 3, 0.1F});
        return [&stage](int frame) { stage.view.camera.position = {0, 0, 2 - 0.49 * frame}; };
    };
    expect_same(script, {.frames = 8, .size = small});
}

TEST(Culling, KeepsWhatShowsThroughAGapOfOnePixel) {
    for (const int column : {0, 7, 8, 63, 64, 128}) {
        Stage stage({129, 33});
        stage.view.camera.orthographic_height = 33;
        const double gap = column - 64;
        stage.cube({gap - 100.5, 0, 0}, colors::blue, {200, 200, 1});
        stage.cube({gap + 100.5, 0, 0}, colors::blue, {200, 200, 1});
        stage.cube({gap, 0, -50}, colors::red, {90, 20, 1});
        stage.count();
        EXPECT_EQ(stage.picture().at(column, 16), colors::red) << column;
    }
}

TEST(Culling, ShowsWhatAnOccluderUncoversInTheSameFrame) {
    Stage stage;
    const Object wall = stage.cube({0, 0, 0}, colors::blue, {30, 30, 1});
    stage.cube({0, 0, -5}, colors::red);
    stage.count();
    EXPECT_EQ(stage.count().objects_drawn, 1U);
    stage.scene.move(wall, {.position = {18, 0, 0}, .scale = {30, 30, 1}});
    EXPECT_EQ(stage.color_at({0, 0, -5}), colors::red);
    stage.scene.move(wall, {.scale = {30, 30, 1}});
    stage.count();
    stage.scene.remove(wall);
    EXPECT_EQ(stage.color_at({0, 0, -5}), colors::red);
}

TEST(Culling, LetsCoincidentFacesResolveAlikeInEveryMode) {
    const Script script = [](Stage& stage) {
        for (int i = 0; i < 40; ++i) {
            const Model model = i % 3 == 0
                                    ? stage.scene.cube()
                                    : stage.scene.load(std::array{Box::filling({glm::dvec3(-0.5), glm::dvec3(0.5)})});
            stage.scene.add(model, {.position = {i * 7 % 9 - 4, i % 5 - 2, 0}, .scale = {3, 3, 1}},
                            {.color = Color::hsv(static_cast<float>(i), 1, 1)});
        }
        return [&stage](int frame) { stage.view.camera.position.x = frame * 4; };
    };
    expect_same(script, {.frames = 4, .size = small});
}

TEST(Culling, APlantedFaultIsCaughtByVerify) {
    const Script script = [](Stage& stage) {
        stage.view.settings.freeze_culling = true;
        stage.cube({0, 0, 0}, colors::blue, {6, 6, 1});
        stage.cube({0, 0, -5}, colors::red);
        return [&stage](int frame) { stage.view.camera = Camera::look_at({frame * 5, 0, 10}, {0, 0, -5}); };
    };
    const VerifyReport report = verify_script(script, {.frames = 5, .size = small});
    EXPECT_GT(report.frames_differing, 0);
    EXPECT_GT(report.pop_ins, 0U);
}

/// Adds, moves and removes objects of every shape, mirroring and scale at random, and draws more immediately.
class Churn {
public:
    Churn(Stage& stage, unsigned seed) : stage_(stage), random_(seed) {
        stage.scene.sun() = {};
        stage.scene.sky().intensity = 0.3F;
        stage.view.settings.shadows = {.cascades = 2, .size = 128, .range = 40};
        stage.view.settings.detail_error_pixels = 1;
        for (int i = 0; i < 150; ++i) objects_.push_back(stage.scene.add(model(), transform(), look()));
    }

    void operator()(int frame) {
        for (int i = 0; frame % 3 != 0 && i < 20; ++i) {
            Object& object = objects_[random_() % objects_.size()];
            if (i % 2 == 0) {
                stage_.scene.move(object, transform());
            } else {
                stage_.scene.remove(object);
                object = stage_.scene.add(model(), transform(), look());
            }
            stage_.scene.draw(model(), transform(), look());
        }
        stage_.view.camera.position.x += 0.1;
    }

private:
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
    glm::vec3 within(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    Transform transform() { return {within(12) - glm::vec3(0, 0, 8), turn(between(0, 6), within(1)), within(4)}; }
    Look look() { return {.color = Color::hsv(between(0, 6), 0.7F, 1).with_alpha(random_() % 9 == 0 ? 150 : 255)}; }
    Model model() {
        Scene& scene = stage_.scene;
        return std::array{scene.cube(), scene.sphere(), scene.cylinder(), scene.plane()}[random_() % 4];
    }

    Stage& stage_;
    std::mt19937 random_;
    std::vector<Object> objects_;
};

TEST(Switches, NoneChangesThePictureOfAChurningScene) {
    std::vector<Switches> cases{{}, {.culling_mode = Culling::frustum}};
    for (const char* name : {"batching", "instancing", "state-cache", "strips", "backface", "culling"}) {
        cases.emplace_back().turn_off(name);
    }
    for (unsigned seed = 0; seed < cases.size(); ++seed) {
        SCOPED_TRACE(seed);
        expect_same([=](Stage& stage) { return Churn(stage, seed); }, {.frames = 7, .size = small}, cases[seed]);
    }
}

}  // namespace
}  // namespace sheaf::testing
