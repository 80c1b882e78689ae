// A block game: walk with W A S D, jump with Space, dig and build with the mouse. Edits are kept in game.world.

#include <algorithm>

#include <sheaf/sheaf.hpp>

int main() {
    using sheaf::Key;
    sheaf::Window window({.title = "Blocks"});
    sheaf::Scene scene(window.device());
    const sheaf::Input& input = window.input();

    sheaf::BlockTypes types;
    const sheaf::Terrain terrain{.blocks = sheaf::TerrainBlocks::add_to(types), .seed = 7};
    sheaf::VoxelStream stream(sheaf::WorldStore("game.world", types), {.generator = terrain});
    sheaf::VoxelView voxels(scene, stream.world().types());

    sheaf::View view({.position = {0.5, terrain.height_at(0.5, 0.5) + 15, 0.5}});
    sheaf::Camera& camera = view.camera;
    voxels.apply(stream.settle(camera));  // so that there is ground to land on

    glm::vec2 gaze{0};
    double rise = 0;
    window.capture_cursor(true);
    while (auto frame = window.next_frame()) {
        if (input.pressed(Key::escape)) window.close();
        gaze -= input.mouse_delta * 0.003F;
        gaze.y = std::clamp(gaze.y, -1.5F, 1.5F);
        camera.rotation = sheaf::turn(gaze.x) * sheaf::turn(gaze.y, {1, 0, 0});

        const double seconds = std::min(frame->delta_seconds(), 0.1F);
        const glm::dvec3 walk =
            sheaf::turn(gaze.x) * glm::vec3(input.axis(Key::a, Key::d), 0, input.axis(Key::w, Key::s));
        const sheaf::Bounds body{camera.position - glm::dvec3(0.3, 1.6, 0.3), camera.position + 0.3};
        rise -= 25 * seconds;
        const sheaf::Sweep step = stream.world().sweep(body, (walk * 5.0 + glm::dvec3(0, rise, 0)) * seconds);
        camera.position += step.motion;
        if (step.blocked.y) rise = rise < 0 && input.down(Key::space) ? 9 : 0;

        if (const auto hit = stream.world().cast({camera.position, camera.forward()}, 6)) {
            const glm::ivec3 beside = hit->cell + sheaf::normal_of(hit->face);
            const bool has_room = stream.limits().contains(sheaf::CellBox::of(beside));
            if (input.pressed(sheaf::MouseButton::left)) stream.set(hit->cell, sheaf::air);
            if (input.pressed(sheaf::MouseButton::right) && has_room) stream.set(beside, terrain.blocks.lamp);
        }

        voxels.apply(stream.update(camera));
        scene.render(frame->target(), view);
    }
    stream.save();
}
