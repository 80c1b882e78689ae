// Checks the doctor against the truth. Each planted fault is watched and diagnosed, and then run unwatched with
// and without the fault. What the mending really saved is set beside the range that the doctor gave. Arguments choose
// some of the faults.

#include <algorithm>
#include <array>
#include <random>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/doctor/diagnosis.hpp>
#include <sheaf/watch/watch.hpp>

namespace {

namespace fs = std::filesystem;

struct Case {
    const char* fault;
    const char* fix;
    int frames;
    /// Submit costs are measured under Mesa's no-op driver, where a draw does no rendering.
    bool submit = false;
};

constexpr auto cases = std::to_array<Case>({
    {"blocking-query", "async-readback", 30},
    {"finish", "async-readback", 30},
    {"late-compile", "shader-compile", 150},
    {"repeated-upload", "uploads", 200},
    {"repeated-meshes", "instancing", 1000, true},
    {"small-draws", "batching", 1000, true},
    {"toggled-state", "redundant-state", 1000, true},
    {"repeated-state", "redundant-state", 1000, true},
    {"shadow-map", "shadow-size", 32},
    {"overdraw", "fill-rate", 32},
    {"costly-pixels", "fill-rate", 32},
    {"dense-mesh", "vertex-load", 32},
    {"wide-targets", "target-format", 32},
});

/// A shell command. The program's path is in a variable, so that it needs no quoting.
std::string command_for(const Case& planted, const char* state) {
    return fmt::format("MESA_SHADER_CACHE_DISABLE=true {} \"$SHEAF_PLANTED\" {} {} {}",
                       planted.submit ? "GALLIUM_NOOP=1 GALLIUM_THREAD=0" : "", planted.fault, state, planted.frames);
}

sheaf::Evidence watch(const Case& planted, const char* state) {
    const fs::path capture = fs::temp_directory_path() / fmt::format("sheaf-prediction-{:08x}", std::random_device()());
    const std::vector<std::string> command{"sh", "-c", command_for(planted, state) + " >/dev/null"};
    if (sheaf::watch_program({.command = command, .capture = capture, .skip = 4}).exit_status != 0)
        throw sheaf::Error(planted.fault, "failed");
    sheaf::Evidence evidence = sheaf::read_evidence(capture);
    fs::remove(capture);
    return evidence;
}

/// As the program measures it itself, with nothing watching.
sheaf::Percentiles true_frame_ms(const Case& planted, const char* state) {
    FILE* output = popen(command_for(planted, state).c_str(), "r");
    sheaf::Percentiles frame_ms;
    const bool read = output != nullptr && std::fscanf(output, "%lf %lf", &frame_ms.p50, &frame_ms.p99) == 2;
    if (!output || pclose(output) != 0 || !read) throw sheaf::Error(planted.fault, "failed");
    return frame_ms;
}

/// Prints one row, and returns whether the doctor named the fault and the saving fell in its range.
bool check(const Case& planted) {
    const sheaf::Percentiles slow = true_frame_ms(planted, "faulty");
    const sheaf::Evidence before = watch(planted, "faulty");
    const sheaf::Percentiles fast = true_frame_ms(planted, "mended");
    // The target is a little faster than the frame, unless the fault is in only some frames.
    const double budget_ms = before.typical.compile_hitches.frames > 0 ? 2 * slow.p50 : 0.8 * slow.p50;
    const std::vector<sheaf::Fix> fixes = sheaf::diagnose(before, {.target_hz = 1000 / budget_ms}).fixes;
    const sheaf::Fix fix = fixes.empty() ? sheaf::Fix{.id = "-"} : fixes.front();
    const double saved_ms = fix.hitch ? slow.p99 - fast.p99 : slow.p50 - fast.p50;
    const bool right = fix.id == planted.fix && saved_ms >= fix.saving_ms.low && saved_ms <= fix.saving_ms.high;

    const std::vector<sheaf::Fix> left = sheaf::diagnose(watch(planted, "mended")).fixes;
    fmt::print("{:<17}{:<17}{:>9.3f}{:>9.3f}{:>9.3f}{:>9.3f}  {:<7}{}\n", planted.fault, fix.id, slow.p50,
               fix.saving_ms.low, fix.saving_ms.high, saved_ms, right ? "right" : "wrong",
               left.empty() ? "clean" : left.front().id);
    return right;
}

}  // namespace

int main(int argc, char** argv) try {
    const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("sheaf-planted");
    setenv("SHEAF_PLANTED", program.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): there is one thread
    const std::vector<std::string> chosen(argv + 1, argv + argc);
    fmt::print("{:<17}{:<17}{:>9}{:>9}{:>9}{:>9}  {:<7}{}\n", "fault", "first fix", "frame ms", "low", "high", "saved",
               "", "mended, at 60 Hz");
    int checked = 0;
    int right = 0;
    for (const Case& planted : cases) {
        if (!chosen.empty() && std::ranges::count(chosen, planted.fault) == 0) continue;
        ++checked;
        right += check(planted) ? 1 : 0;
    }
    fmt::print("{} of {} predictions were right.\n", right, checked);
    return checked > 0 && 10 * right >= 9 * checked ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "sheaf-predictions: %s\n", failure.what());
    return 2;
}
