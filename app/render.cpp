#include <fmt/core.h>

#include <sheaf/assets/image_file.hpp>
#include <sheaf/core/printable.hpp>

#include "frame_report.hpp"
#include "print_facts.hpp"
#include "subject_request.hpp"

namespace sheaf::app {
namespace {

class Render final : public Command {
    void declare(Arguments& arguments) override {
        arguments.option({"-o,--output", "FILE", "Where to save the last frame, as a PNG", true}, output_);
        request_.declare(arguments);
        run_.declare(arguments);
        arguments.option({"--capture", "FILE", "Record every frame's measurements, for `sheaf doctor`"}, capture_path_);
    }

    ExitStatus run() override {
        const HeadlessSubject opened(request_, run_.device);
        const FrameReport report = draw_frames(opened);
        const Image picture = opened.headless.target().read();
        write_png(output_, picture);

        const std::string& renderer = opened.headless.device().info().renderer;
        if (run_.json) {
            subjects::Facts facts = report.facts();
            facts.push_back({"size", std::vector<std::int64_t>{picture.size.x, picture.size.y}});
            facts.push_back({"renderer", renderer});
            print_as_json(facts);
        } else {
            fmt::print("Wrote {}, {}x{}, with {}\n{}", printable(output_), picture.size.x, picture.size.y, renderer,
                       report.text());
        }
        return ExitStatus::done;
    }

    FrameReport draw_frames(const HeadlessSubject& opened) const {
        const Device& device = opened.headless.device();
        if (!capture_path_.empty()) device.start_capture(capture_path_, opened.headless.target(), capture_info());
        FrameReport report;
        device.profiler().on_frame([&](const FrameProfile& frame) { report.add(frame); });
        for (int frame = 0; frame < run_.frames; ++frame) {
            const Frame open_frame = device.begin_frame(opened.headless.target(), opened.clear_color);
            opened.subject->draw(open_frame.target(), frame);
        }
        device.finish();
        device.profiler().on_frame({});
        device.stop_capture();
        return report;
    }

    CaptureInfo capture_info() const {
        return {.subject = request_.name,
                .settings = {{"vsync", "off"}, {"post", request_.options.post.enabled ? "on" : "off"}}};
    }

    SubjectRequest request_;
    RunRequest run_;
    std::string output_;
    std::string capture_path_;
};

const AddCommand render_command({
    .name = "render",
    .about = "Draw a subject without a window, save the last frame and report what it cost",
    .examples = {"sheaf render tree.glb -o tree.png",
                 "sheaf render demo:city --frames 120 -o city.png --capture city.sheaf",
                 "sheaf render demo:quads --off all -o plain.png --json"},
    .takes_subject = true,
    .make = std::make_unique<Render>,
});

}  // namespace
}  // namespace sheaf::app
