#include <fmt/core.h>

#include <sheaf/assets/image_file.hpp>
#include <sheaf/core/error.hpp>
#include <sheaf/core/printable.hpp>

#include "frame_report.hpp"
#include "output_pattern.hpp"
#include "print_facts.hpp"
#include "progress.hpp"
#include "subject_request.hpp"

namespace sheaf::app {
namespace {

class Render final : public Command {
    void declare(Arguments& arguments) override {
        arguments.positional("SUBJECT", "Files or demos", subjects_);
        arguments.option(
            {"-o,--output", "FILE",
             "The PNG of the last frame; {name} stands for the subject, and {frame} saves every frame", true},
            output_.text);
        request_.declare_options(arguments);
        run_.declare(arguments);
        arguments.option({"--capture", "FILE", "Record every frame's measurements, for `sheaf doctor`"}, capture_.text);
    }

    ExitStatus run() override {
        if (subjects_.size() > 1) return render_each();
        const subjects::Facts facts = render(subjects_.front());
        if (run_.json) print_as_json(facts);
        return ExitStatus::done;
    }

    /// A bad file is reported, and does not keep the others from being drawn.
    ExitStatus render_each() {
        output_.check_distinct(subjects_);
        if (!capture_.text.empty()) capture_.check_distinct(subjects_);
        ExitStatus status = ExitStatus::done;
        subjects::Facts all;
        for (std::size_t i = 0; i < subjects_.size(); ++i) {
            subjects::Facts facts;
            try {
                facts = render(subjects_[i]);
            } catch (const GraphicsError&) {
                throw;
            } catch (const Error& error) {
                fmt::print(stderr, "sheaf: {}\n", printable(error.what()));
                facts = {{"error", std::string(error.what())}};
                status = ExitStatus::bad_input;
            }
            facts.push_back({"subject", subjects_[i]});
            for (const auto& [key, value] : facts) all.push_back({fmt::format("renders.{}.{}", i, key), value});
        }
        if (run_.json) print_as_json(all);
        return status;
    }

    subjects::Facts render(const std::string& subject) {
        request_.name = subject;
        const HeadlessSubject opened(request_, run_.device);
        const FrameReport report = draw_frames(opened);
        const std::string last_file = output_.file_for(subject, run_.frames - 1);
        const glm::ivec2 size = opened.headless.target().size();
        write_png(last_file, opened.headless.target().read());

        const std::string& renderer = opened.headless.device().info().renderer;
        if (!run_.json) {
            fmt::print("Wrote {}, {}x{}, with {}\n{}", printable(last_file), size.x, size.y, renderer,
                       subjects_.size() == 1 ? report.text() : "");
        }
        subjects::Facts facts = report.facts();
        facts.push_back({"size", std::vector<std::int64_t>{size.x, size.y}});
        facts.push_back({"renderer", renderer});
        return facts;
    }

    /// Saves each frame of a sequence but the last.
    FrameReport draw_frames(const HeadlessSubject& opened) const {
        const Device& device = opened.headless.device();
        const Target& target = opened.headless.target();
        if (!capture_.text.empty()) device.start_capture(capture_.file_for(request_.name), target, capture_info());
        FrameReport report;
        device.profiler().on_frame([&](const FrameProfile& frame) { report.add(frame); });
        Progress progress(request_.name, run_.frames);
        for (int frame = 0; frame < run_.frames; ++frame) {
            progress.begin_frame(frame);
            opened.subject->draw(device.begin_frame(target, opened.clear_color).target(), frame);
            if (output_.numbers_frames() && frame + 1 < run_.frames) {
                write_png(output_.file_for(request_.name, frame), target.read());
            }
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

    std::vector<std::string> subjects_;
    SubjectRequest request_;
    RunRequest run_;
    OutputPattern output_;
    OutputPattern capture_;
};

const AddCommand render_command({
    .name = "render",
    .about = "Draw a subject without a window, save the last frame and report what it cost",
    .examples = {"sheaf render tree.glb -o tree.png", "sheaf render models/*.glb --size 256x256 -o {name}.png",
                 "sheaf render fox.glb --eye 150,60,0 --frames 60 -o fox-{frame}.png",
                 "sheaf render demo:city --frames 120 -o city.png --capture city.sheaf",
                 "sheaf render demo:quads --off all -o plain.png --json"},
    .takes_subject = true,
    .make = std::make_unique<Render>,
});

}  // namespace
}  // namespace sheaf::app
