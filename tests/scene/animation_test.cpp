#include "stage.hpp"

namespace sheaf::testing {
namespace {

/// A square 1 m across that faces +z and hangs from the joint "hand". The clip "reach" moves the hand 40 m along x
/// in a second, and the one morph target lifts the square by 40 m.
ModelData arm_model(bool skinned) {
    MeshData mesh{.vertices = {{{-0.5F, -0.5F, 0}}, {{0.5F, -0.5F, 0}}, {{0.5F, 0.5F, 0}}, {{-0.5F, 0.5F, 0}}},
                  .indices = {0, 1, 2, 0, 2, 3},
                  .morph_targets = {{std::vector(4, glm::vec3(0, 40, 0))}}};
    if (skinned) mesh.joint_weights.assign(4, {.joints = {1, 0, 0, 0}});
    const Track reach{.target = 1, .times = {0, 1}, .values = {0, 0, 0, 40, 0, 0}};
    const Rig rig{.nodes = {{"shoulder"}, {"hand", 0}},
                  .skins = {{{0, 1}, {glm::mat4(1), glm::mat4(1)}}},
                  .clips = {{"reach", {reach}}},
                  .morph_weights = {0}};
    return {.meshes = {mesh},
            .materials = {{}},
            .parts = {{.node = 1, .skin = skinned ? std::optional<std::size_t>(0) : std::nullopt}},
            .rig = std::make_shared<Rig>(rig)};
}

TEST(Animation, BringsALimbIntoViewFromOutsideItsRestBounds) {
    for (const bool skinned : {false, true}) {
        Stage stage;
        const Object arm = stage.scene.add(stage.scene.load(arm_model(skinned)), {.position = {-30, -20, 0}});
        EXPECT_EQ(stage.count().objects_drawn, 0U);
        stage.scene.animate(arm, "reach", 2.75F);
        stage.scene.pose(arm).morph_weights()[0] = 0.5F;
        EXPECT_EQ(stage.color_at({0, 0, 0}), colors::white) << skinned;
        EXPECT_EQ(stage.color_at({1, 0, 0}), colors::black);
    }
}

TEST(Animation, PosesEachOfACrowdInOneDraw) {
    Stage stage({128, 128});
    stage.switches().culling_mode = Culling::frustum;
    const Model model = stage.scene.load(arm_model(true));
    for (int i = 0; i < 4; ++i) {
        const Object arm = stage.scene.add(model, {.position = {0, 2 * i - 3, 0}});
        stage.scene.pose(arm).play(0, 0.1F, static_cast<float>(i) / 4);
    }
    EXPECT_EQ(stage.count().draw_calls, 1U);
    const Image image = stage.picture();
    for (int i = 0; i < 4; ++i) EXPECT_EQ(stage.color_in(image, {i, 2 * i - 3, 0}), colors::white) << i;
    EXPECT_EQ(stage.color_in(image, {0, 3, 0}), colors::black);
}

TEST(Animation, CarriesWhatIsAttachedToAJoint) {
    Stage stage;
    const Object arm = stage.scene.add(stage.scene.load(arm_model(true)));
    const Object sword = stage.cube({0, 2, 0}, colors::red);
    stage.scene.attach(sword, arm, "hand");
    Pose& pose = stage.scene.pose(arm);
    pose.nodes()[pose.rig().node_named("shoulder")].position.x = -3;
    EXPECT_EQ(stage.color_at({-3, 2, 0}), colors::red);
    EXPECT_THAT([&] { stage.scene.attach(sword, arm, "foot"); }, fails_with("foot"));
    EXPECT_THAT([&] { stage.scene.pose(sword); }, fails_with("no nodes or clips"));
}

TEST(Animation, MovesTheLightsOfAModel) {
    Stage stage;
    stage.scene.sky().intensity = 0;
    ModelData data = arm_model(false);
    data.lights = {{.node = 1, .color = colors::red, .intensity = 50, .range = 2}};
    const Object lamp = stage.scene.add(stage.scene.load(data), {.position = {-3, 0, 1}});
    stage.sheet({0, 0, 0}, 40);
    EXPECT_EQ(stage.color_at({3, 1, 0}), colors::black);
    stage.scene.animate(lamp, "reach", 0.15F);
    EXPECT_EQ(stage.color_at({3, 1, 0}), colors::red);
}

}  // namespace
}  // namespace sheaf::testing
