#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/core/file.hpp>
#include <sheaf/doctor/report.hpp>

#include "command.hpp"

namespace sheaf::app {
namespace {

class Doctor final : public Command {
    void declare(Arguments& arguments) override {
        arguments.positional("CAPTURE", "A capture; a PresentMon, OCAT, CapFrameX or MangoHud log; or a typed summary",
                             path_);
        arguments.option({"--target-hz", "HZ", "The frame rate to aim for (60)"}, options_.target_hz, 0.01, 1e7);
        arguments.option({"--process", "NAME|ID", "Which process, in a log that holds several"}, reading_.process);
        arguments.flag("--json", "Print one JSON object", json_);
        arguments.option({"--html", "FILE", "Also save the report as a page with charts"}, html_path_);
        arguments.option({"--trace", "FILE", "Also save the frames as Chrome trace JSON, for Perfetto"}, trace_path_);
    }

    ExitStatus run() override {
        const Evidence evidence = read_evidence(path_, reading_);
        const Diagnosis diagnosis = diagnose(evidence, options_);
        if (!trace_path_.empty()) {
            if (evidence.capture.frames.size() == 0) throw Error(path_, "is a summary, with no frames to trace");
            save(trace_path_, to_chrome_trace(evidence.capture));
        }
        if (!html_path_.empty()) save(html_path_, html_report(evidence, diagnosis));
        fmt::print("{}", json_ ? json_report(evidence, diagnosis) : text_report(evidence, diagnosis));
        return ExitStatus::done;
    }

    void save(const std::filesystem::path& path, std::string_view bytes) const {
        std::error_code absent;
        if (std::filesystem::equivalent(path, path_, absent))
            throw Error(path, "is the capture itself; save under another name");
        write_file(path, bytes);
    }

    std::string path_;
    EvidenceOptions reading_;
    DoctorOptions options_;
    bool json_ = false;
    std::string html_path_;
    std::string trace_path_;
};

const AddCommand doctor_command({
    .name = "doctor",
    .about = "Say what limits a frame, what to fix first, and what each fix should save",
    .examples = {"sheaf doctor city.sheaf",
                 "sheaf doctor presentmon.csv --target-hz 144 --process game.exe --html report.html"},
    .make = std::make_unique<Doctor>,
});

}  // namespace
}  // namespace sheaf::app
