#include <fmt/core.h>

#include <sheaf/doctor/report.hpp>

#include "command.hpp"

namespace sheaf::app {
namespace {

class Compare final : public Command {
    void declare(Arguments& arguments) override {
        arguments.positional("BEFORE", "A capture, log or summary", before_);
        arguments.positional("AFTER", "Another of the same scene", after_);
        arguments.option({"--fail-over", "PERCENT",
                          "Exit with 1 if the median frame is slower by more than this, and by more than noise"},
                         fail_over_percent_, 0.0, 1e6);
        arguments.option({"--process", "NAME|ID", "Which process, in logs that hold several"}, reading_.process);
        arguments.flag("--json", "Print one JSON object", json_);
    }

    ExitStatus run() override {
        CompareOptions options;
        if (fail_over_percent_)
            options.least_change_percent = std::min(options.least_change_percent, *fail_over_percent_);
        const Evidence before = read_evidence(before_, reading_);
        const Comparison comparison = compare(before, read_evidence(after_, reading_), options);
        fmt::print("{}", json_ ? json_report(comparison) : text_report(comparison));
        const bool fails = fail_over_percent_ && comparison.verdict == Change::slower &&
                           comparison.p50_change_percent > *fail_over_percent_;
        return fails ? ExitStatus::found_difference : ExitStatus::done;
    }

    std::string before_;
    std::string after_;
    std::optional<double> fail_over_percent_;
    EvidenceOptions reading_;
    bool json_ = false;
};

const AddCommand compare_command({
    .name = "compare",
    .about = "Say what changed between two captures, and whether it is more than noise",
    .examples = {"sheaf compare before.sheaf after.sheaf --fail-over 5"},
    .make = std::make_unique<Compare>,
});

}  // namespace
}  // namespace sheaf::app
