#include <fmt/core.h>

#include <sheaf/assets/image_file.hpp>
#include <sheaf/core/error.hpp>

#include "print_facts.hpp"
#include "progress.hpp"
#include "subject_request.hpp"

namespace sheaf::app {
namespace {

Specimen specimen_of(const HeadlessSubject& opened) {
    subjects::Subject* subject = opened.subject.get();
    return {.device = opened.headless.device(),
            .draw = std::bind_front(&subjects::Subject::draw, subject),
            .objects = std::bind_front(&subjects::Subject::objects, subject)};
}

void save_pictures(const VerifyReport::Pictures& worst, const std::filesystem::path& folder) {
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (failure) throw Error(folder, failure.message());
    write_png(folder / "fast.png", worst.fast);
    write_png(folder / "plain.png", worst.plain);
    write_png(folder / "difference.png", difference_image(worst.plain, worst.fast));
}

subjects::Facts facts_of(const VerifyReport& report) {
    std::vector<std::int64_t> fruitless_frames;
    fruitless_frames.reserve(report.fruitless_culls.size());
    for (const FruitlessCull& cull : report.fruitless_culls) fruitless_frames.push_back(cull.frame);
    return {{"frames", static_cast<std::uint64_t>(report.frames)},
            {"frames_differing", static_cast<std::uint64_t>(report.frames_differing)},
            {"worst_pixels", report.worst_pixels},
            {"worst_frame", static_cast<std::uint64_t>(report.worst.frame)},
            {"pop_ins", report.pop_ins},
            {"fruitless_culls", fruitless_frames}};
}

void print_verdict(const VerifyReport& report) {
    fmt::print("The fast picture is {} the plain one.\n", report.passed() ? "the same as" : "NOT the same as");
    fmt::print("  frames differing  {} of {}\n  worst pixels      {}, in frame {}\n  pop-ins           {}\n",
               report.frames_differing, report.frames, report.worst_pixels, report.worst.frame, report.pop_ins);
    for (const auto& [frame, before, after] : report.fruitless_culls) {
        fmt::print(
            "Frame {}: culling cut the objects drawn from {} to {} and saved no time ({:.2f} ms, then {:.2f}).\n",
            frame, before.objects_drawn, after.objects_drawn, before.ms, after.ms);
    }
}

class Verify final : public Command {
    void declare(Arguments& arguments) override {
        request_.declare(arguments);
        run_.declare(arguments);
        arguments.option({"--diff", "DIR", "Save the worst frame there: fast.png, plain.png and difference.png"},
                         diff_folder_);
    }

    ExitStatus run() override {
        request_.options.post.fxaa = false;  // it would smear one stray pixel into a block
        SubjectRequest plain_request = request_;
        plain_request.switches = Switches::plain();
        const HeadlessSubject fast(request_, run_.device);
        const HeadlessSubject plain(plain_request, run_.device);
        const VerifyReport report = compare(fast, plain);
        if (!diff_folder_.empty()) save_pictures(report.worst, diff_folder_);
        run_.json ? print_as_json(facts_of(report)) : print_verdict(report);
        return report.passed() ? ExitStatus::done : ExitStatus::found_difference;
    }

    VerifyReport compare(const HeadlessSubject& fast, const HeadlessSubject& plain) const {
        Progress progress(request_.name, run_.frames);
        Specimen counted = specimen_of(plain);
        counted.draw = [&](const Target& target, int frame) {
            progress.begin_frame(frame);
            plain.subject->draw(target, frame);
        };
        return verify(specimen_of(fast), counted, {run_.frames, fast.headless.target().size(), fast.clear_color});
    }

    SubjectRequest request_;
    RunRequest run_{.frames = 30};
    std::string diff_folder_;
};

const AddCommand verify_command({
    .name = "verify",
    .about = "Check that a subject looks the same with every optimisation off",
    .examples = {"sheaf verify demo:city", "sheaf verify demo:city --culling queries --frames 300 --diff worst"},
    .takes_subject = true,
    .make = std::make_unique<Verify>,
});

}  // namespace
}  // namespace sheaf::app
