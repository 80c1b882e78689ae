// Builds a frame with four faults, and mends one at a time. Each stage is captured, and what the doctor expected of the
// next fix is printed beside what it saved. Read a stage with `sheaf doctor stage-0.sheaf`.

#include <algorithm>
#include <cstdio>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <thread>
#include <utility>

#include <sheaf/sheaf.hpp>

namespace {

/// 500 buildings that each have a mesh of their own, and 1,900 props from 12 meshes.
void build_town(sheaf::Scene& scene) {
    std::mt19937 random(1);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    scene.add(scene.plane(), {.scale = glm::vec3(400)});
    for (int i = 0; i < 499; ++i) {
        const glm::vec3 size(between(3, 5), between(3, 12), between(3, 5));
        const glm::ivec2 block(i % 25 - 12, i / 25 - 10);
        scene.add(scene.load(sheaf::cylinder_mesh(4 + i % 5)),
                  {.position = {block.x * 8, size.y / 2, block.y * 8}, .scale = size});
    }
    for (int kind = 0; kind < 12; ++kind) {
        const sheaf::Model prop = scene.load(sheaf::sphere_mesh(6 + kind / 2));
        for (int i = kind; i < 1900; i += 12) {
            scene.add(prop, {.position = {between(-100, 100), 0.5, between(-80, 80)}}, {.color = sheaf::colors::green});
        }
    }
}

struct Game {
    Game() {
        build_town(scene);
        device.switches().batching = device.switches().instancing = false;
        device.switches().culling_mode = sheaf::Culling::frustum;
        view.settings.shadows = {.cascades = 1, .size = 4096, .range = 300};
        view.settings.post = {.format = sheaf::HdrFormat::rgba16f, .merge_passes = false};
    }

    /// The game records itself, so it reads every picture back.
    void draw_frame() {
        simulate();
        if (!reads_at_once) {
            if (recording && recording->ready()) picture = std::exchange(recording, std::nullopt)->image();
            if (!recording) recording = headless.target().read_later();
        }
        const sheaf::Frame frame = headless.next_frame();
        scene.render(frame.target(), view);
        if (reads_at_once) picture = frame.target().read();
    }

    void simulate() {
        const sheaf::Zone zone("simulate");
        std::this_thread::sleep_for(std::chrono::milliseconds(8));
        scene.sun().direction.x += 0.001F;
    }

    sheaf::Evidence capture(const std::string& path, int frames) {
        for (int i = 0; i < 3; ++i) draw_frame();  // compiles what the last change needs
        device.start_capture(path, headless.target(), {.subject = "town"});
        for (int i = 0; i < frames; ++i) draw_frame();
        device.stop_capture();
        return sheaf::read_evidence(path);
    }

    sheaf::Headless headless;
    sheaf::Device device = headless.device();
    sheaf::Scene scene{device};
    sheaf::View view{sheaf::Camera::look_at({0, 150, -130}, {0, 0, -10})};
    bool reads_at_once = true;
    std::optional<sheaf::Readback> recording;
    sheaf::Image picture;
};

}  // namespace

int main(int argc, char** argv) {
    const int frames = argc > 1 ? std::max(std::atoi(argv[1]), 1) : 32;
    Game game;
    const std::vector<std::pair<std::string, std::function<void()>>> mendings{
        {"async-readback", [&] { game.reads_at_once = false; }},
        {"instancing", [&] { game.device.switches().batching = game.device.switches().instancing = true; }},
        {"shadow-size", [&] { game.view.settings.shadows.size = 2048; }},
        {"target-format", [&] { game.view.settings.post.format = sheaf::HdrFormat::r11g11b10f; }},
    };

    sheaf::Evidence before = game.capture("stage-0.sheaf", frames);
    int stage = 0;
    for (const auto& [id, mend] : mendings) {
        const double before_ms = before.typical.frame_ms.p50;
        const sheaf::Diagnosis diagnosis =
            sheaf::diagnose(before, {.target_hz = 4000 / before_ms});  // any GPU misses this
        mend();
        before = game.capture("stage-" + std::to_string(++stage) + ".sheaf", frames);

        std::printf("%-15s the frame went from %.2f to %.2f ms; ", id.c_str(), before_ms, before.typical.frame_ms.p50);
        if (const auto fix = std::ranges::find(diagnosis.fixes, id, &sheaf::Fix::id); fix != diagnosis.fixes.end()) {
            std::printf("the doctor expected %.2f to %.2f ms less of the %s\n", fix->saving_ms.low, fix->saving_ms.high,
                        std::string(name_of(fix->lane)).c_str());
        } else {
            std::puts("the doctor did not advise it on this driver");
        }
    }
}
