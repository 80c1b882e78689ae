// Checks that a scene of one's own looks the same with every optimisation off. It suits a test suite.

#include <iostream>

#include <sheaf/sheaf.hpp>

namespace {

/// A row of spheres that the camera passes, behind a wall.
struct Level {
    Level() {
        scene.add(scene.cube(), {.scale = {6, 4, 0.2}});
        for (int i = -10; i <= 10; ++i) scene.add(scene.sphere(), {.position = {i, 0, -3}});
    }

    sheaf::Specimen specimen() {
        const auto draw = [this](const sheaf::Target& target, int frame) {
            view.camera.position = {frame * 0.3 - 4, 0, 6};
            scene.render(target, view);
        };
        const auto objects = [this](const sheaf::Target& target) {
            return sheaf::object_map(scene.probe(target, view));
        };
        return {headless.device(), draw, objects};
    }

    sheaf::Headless headless;
    sheaf::Scene scene{headless.device()};
    sheaf::View view{{}, {.post = {.enabled = false}}};
};

}  // namespace

int main() {
    Level fast;
    Level plain;
    const sheaf::VerifyReport report =
        sheaf::verify(fast.specimen(), plain.specimen(), {.frames = 30, .size = {640, 360}});
    std::cout << report.frames_differing << " frames differ, with " << report.pop_ins << " pop-ins\n";
    return report.passed() ? 0 : 1;
}
