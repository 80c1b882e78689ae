#include <fmt/core.h>

#include <sheaf/core/printable.hpp>
#include <sheaf/doctor/report.hpp>
#include <sheaf/watch/watch.hpp>

#include "command.hpp"

namespace sheaf::app {
namespace {

class Watch final : public Command {
    void declare(Arguments& arguments) override {
        constexpr std::uint32_t most = 1'000'000'000;
        arguments.option({"-o,--output", "CAPTURE", "Where to record the frames", true},
                         [this](const std::string& path) { options_.capture = path; });
        arguments.option({"--skip", "N", "Let this many frames pass first, such as a loading screen's"}, options_.skip,
                         0U, most);
        arguments.flag("--on-signal", "Let frames pass until this command gets SIGUSR1", options_.start_on_signal);
        arguments.option({"--frames", "N", "End the program after recording this many"}, options_.frames, 1U, most);
        arguments.option(
            {"--inspect-every", "N", "Measure every call and pass in one frame of this many (9 or more, by cost)"},
            options_.inspect_every, 1U, most);
        arguments.option({"--target-hz", "HZ", "The frame rate to aim for (60)"}, doctor_.target_hz, 0.01, 1e7);
        arguments.rest("PROGRAM", "The program and its arguments, after --", options_.command);
    }

    /// Standard output and the exit status are the program's, so the report goes to standard error.
    ExitStatus run() override {
        const WatchResult result = watch_program(options_);
        if (result.frames_recorded > 0) {
            const Evidence evidence = read_evidence(options_.capture);
            fmt::print(stderr, "\n{}", text_report(evidence, diagnose(evidence, doctor_)));
        } else {
            fmt::print(stderr, "sheaf: nothing was recorded: {} {}\n", printable(options_.command.front()),
                       why_nothing(result));
        }
        return static_cast<ExitStatus>(result.exit_status);
    }

    static std::string why_nothing(const WatchResult& result) {
        if (result.frames_presented == 0) return "never presented a frame with glXSwapBuffers or eglSwapBuffers";
        return fmt::format("ended before the recording began (frames presented: {})", result.frames_presented);
    }

    WatchOptions options_;
    DoctorOptions doctor_;
};

const AddCommand watch_command({
    .name = "watch",
    .about = "Record any OpenGL program, unmodified, and say what limits its frame",
    .examples = {"sheaf watch -o game.sheaf --skip 300 -- ./game --level 2",
                 "sheaf watch -o ideas.sheaf --frames 500 -- glmark2 -b ideas"},
    .make = std::make_unique<Watch>,
});

}  // namespace
}  // namespace sheaf::app
