#include <cmath>

#include <sheaf/core/error.hpp>

#include "doctor/rules.hpp"

namespace sheaf {
namespace {

bool is_on(const Fix& fix, Bottleneck side) {
    return side == (fix.lane == Lane::gpu ? Bottleneck::gpu : Bottleneck::cpu);
}

bool is_readback(const Fix& fix) {
    return fix.id == "async-readback";
}

bool is_worth_making(const Fix& fix, const Patient& patient, const Verdict& verdict) {
    const double saving_ms = fix.saving_ms.middle();
    if (fix.hitch) return saving_ms >= patient.budget_ms / 8;
    // A frame that is on target is left alone, unless one fix would halve it.
    if (!patient.over_budget()) return saving_ms >= patient.frame_ms() / 2;
    if (saving_ms < 0.02 * patient.frame_ms()) return false;
    const bool side_over_budget = fix.lane == Lane::gpu ? verdict.gpu_over_budget : verdict.cpu_over_budget;
    const bool sides_add_up = patient.software || (patient.takes_turns() && is_readback(fix));
    return side_over_budget || sides_add_up || is_on(fix, verdict.bottleneck) ||
           verdict.bottleneck == Bottleneck::unknown;
}

/// The limiting side first, on it the busier thread, and then the larger saving. Hitches come last, unless the
/// typical frame is on target. A read that blocks for half of the frame comes first, because every other figure changes
/// once it is gone.
void rank(std::vector<Fix>& fixes, const Patient& patient, Bottleneck bottleneck) {
    std::ranges::sort(fixes, std::greater(), [&](const Fix& fix) {
        const bool hides_the_rest = is_readback(fix) && patient.blocked_ms() >= patient.frame_ms() / 2;
        const bool limiting = is_on(fix, bottleneck);
        return std::tuple(fix.hitch != patient.over_budget(), hides_the_rest, limiting,
                          limiting && fix.lane == patient.busier_thread(), fix.saving_ms.middle());
    });
}

/// How long each lane takes. They run side by side, so the slowest sets the frame time.
class Lanes {
public:
    explicit Lanes(const Patient& patient)
        : blocked_ms_(std::min(patient.blocked_ms(), patient.main_thread_ms())),
          work_ms_{patient.main_thread_ms() - blocked_ms_, patient.typical.render_thread_ms.value_or(0),
                   patient.typical.gpu_ms.value_or(0)} {}

    void apply(const Fix& fix, double saving_ms) {
        if (fix.hitch) return;
        // A read waits for the GPU, so it shortens with the GPU's work too.
        if (is_readback(fix) || fix.lane == Lane::gpu) blocked_ms_ = std::max(blocked_ms_ - saving_ms, 0.0);
        if (is_readback(fix)) return;
        double& work_ms = work_ms_.at(static_cast<std::size_t>(fix.lane));
        work_ms = std::max(work_ms - saving_ms, 0.0);
    }

    double slowest_ms() const { return std::max({work_ms_[0] + blocked_ms_, work_ms_[1], work_ms_[2]}); }

private:
    double blocked_ms_;
    std::array<double, 3> work_ms_;
};

/// Fills in each fix's `frame_after_ms`, and returns the last.
TimeRange forecast(std::vector<Fix>& fixes, const Patient& patient) {
    Lanes at_best(patient);
    Lanes at_worst(patient);
    // What the frame takes beyond its slowest lane stays, unless a blocking read caused it.
    const double rest_ms = patient.frame_ms() - at_worst.slowest_ms();
    double least_rest_ms = rest_ms;
    TimeRange frame_ms{patient.frame_ms(), patient.frame_ms()};
    for (Fix& fix : fixes) {
        at_best.apply(fix, fix.saving_ms.high);
        at_worst.apply(fix, fix.saving_ms.low);
        if (is_readback(fix) && !fix.hitch) least_rest_ms = std::min(rest_ms, 0.0);
        frame_ms = {std::max(at_best.slowest_ms() + least_rest_ms, 0.0),
                    std::max(at_worst.slowest_ms() + rest_ms, 0.0)};
        fix.frame_after_ms = frame_ms;
    }
    return frame_ms;
}

Outlook outlook_of(TimeRange frame_ms, double budget_ms) {
    if (!is_over_budget(frame_ms.high, budget_ms)) return Outlook::reached;
    return is_over_budget(frame_ms.low, budget_ms) ? Outlook::missed : Outlook::borderline;
}

}  // namespace

std::string_view name_of(Bottleneck bottleneck) {
    return std::array{"cpu", "gpu", "capped", "none", "unknown"}.at(static_cast<std::size_t>(bottleneck));
}

std::string_view name_of(Lane lane) {
    return std::array{"main thread", "render thread", "GPU"}.at(static_cast<std::size_t>(lane));
}

std::string_view name_of(Outlook outlook) {
    return std::array{"reached", "borderline", "missed", "unknown"}.at(static_cast<std::size_t>(outlook));
}

Diagnosis diagnose(const Evidence& evidence, const DoctorOptions& options) {
    if (!std::isnormal(options.target_hz) || options.target_hz < 0)
        throw Error("the target frame rate must be above zero");
    const CaptureInfo& info = evidence.capture.info;
    const Conditions conditions{.budget_ms = 1000 / options.target_hz,
                                .software = is_software_renderer(info.renderer),
                                .vsync = info.settings.contains("vsync") && info.settings.at("vsync") == "on"};
    const Patient patient{conditions, evidence.typical, info};
    Diagnosis diagnosis{.budget_ms = patient.budget_ms, .verdict = reach_verdict(patient)};

    if (evidence.capture.frames.size() > 0) {
        FrameStatistics& statistics =
            diagnosis.statistics.emplace(frame_statistics(evidence.capture, patient.budget_ms));
        if (evidence.sampled) {
            statistics.spikes.clear();
            statistics.stutter_percent = statistics.pacing_ms = 0;
        }
    }

    for (const Rule rule : rules) {
        std::optional<Fix> fix = rule(patient);
        if (fix && is_worth_making(*fix, patient, diagnosis.verdict)) diagnosis.fixes.push_back(std::move(*fix));
    }
    const Bottleneck bottleneck = diagnosis.verdict.bottleneck;
    rank(diagnosis.fixes, patient, bottleneck);
    if (bottleneck != Bottleneck::unknown && bottleneck != Bottleneck::capped && patient.typical.gpu_ms) {
        diagnosis.outlook = outlook_of(forecast(diagnosis.fixes, patient), patient.budget_ms);
    }
    if (!patient.over_budget()) diagnosis.outlook = Outlook::reached;
    return diagnosis;
}

}  // namespace sheaf
