#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sheaf/core/error.hpp>
#include <sheaf/core/printable.hpp>

#include "doctor/readers.hpp"
#include "doctor/target_formats.hpp"

namespace sheaf {
namespace {

using nlohmann::json;

/// A value in a JSON file, which may be absent. It knows its place, so that errors can name it.
class Field {
public:
    Field(const json* value, std::string place, const std::filesystem::path& file)
        : value_(value && !value->is_null() ? value : nullptr), place_(std::move(place)), file_(&file) {}

    explicit operator bool() const { return value_ != nullptr; }
    bool is_number() const { return value_ != nullptr && value_->is_number(); }

    Field operator[](const std::string& key) const {
        if (value_ && !value_->is_object()) fail("an object");
        const bool present = value_ != nullptr && value_->contains(key);
        return {present ? &value_->at(key) : nullptr, place_.empty() ? key : place_ + "." + key, *file_};
    }

    std::vector<Field> items() const {
        std::vector<Field> fields;
        for (const json& item : list())
            fields.emplace_back(&item, fmt::format("{}[{}]", place_, fields.size()), *file_);
        return fields;
    }

    std::pair<Field, Field> pair() const {
        if (list().size() != 2) fail("a list of two numbers");
        const std::vector<Field> both = items();
        return {both[0], both[1]};
    }

    /// What is not a number is `not_measured`.
    Series series() const {
        Series series;
        for (const json& item : list()) series.push_back(item.is_number() ? item.get<double>() : not_measured);
        return series;
    }

    double number() const {
        if (!is_number() || value_->get<double>() < 0 || value_->get<double>() > 1e9)
            fail("a number from 0 to a billion");
        return value_->get<double>();
    }

    std::optional<double> optional_number() const { return value_ ? std::optional(number()) : std::nullopt; }
    double number_or(double absent) const { return optional_number().value_or(absent); }

    std::string text() const {
        if (value_ && !value_->is_string()) fail("text");
        return value_ ? value_->get<std::string>() : "";
    }

    /// Notes each key that is not among `known`, since it is most likely misspelt.
    void note_unknown_keys(std::initializer_list<std::string_view> known, std::vector<std::string>& notes) const {
        if (!value_ || !value_->is_object()) return;
        for (const auto& item : value_->items()) {
            if (std::ranges::count(known, item.key()) > 0) continue;
            notes.push_back(fmt::format("The key {} is not known, and was ignored.", (*this)[item.key()].place_));
        }
    }

    [[noreturn]] void fail(std::string_view expected) const {
        throw Error(*file_, fmt::format("{} must be {}", printable(place_), expected));
    }

private:
    const json::array_t& list() const {
        static const json::array_t none;
        if (value_ && !value_->is_array()) fail("a list");
        return value_ ? value_->get_ref<const json::array_t&>() : none;
    }

    const json* value_;
    std::string place_;
    const std::filesystem::path* file_;
};

/// From text such as "1920x1080"; zero for any other.
glm::ivec2 parse_resolution(std::string_view text) {
    glm::ivec2 size{0};
    const char* const separator = std::from_chars(text.begin(), text.end(), size.x).ptr;
    if (separator != text.end()) std::from_chars(separator + 1, text.end(), size.y);
    return size.x > 0 && size.y > 0 ? size : glm::ivec2(0);
}

FrameLog read_capframex(const Field& session) {
    const Field info = session["Info"];
    FrameLog log{.info = {.source = "CapFrameX",
                          .subject = info["ProcessName"].text(),
                          .renderer = info["GPU"].text(),
                          .driver = info["GPUDriverVersion"].text(),
                          .resolution = parse_resolution(info["ResolutionInfo"].text())}};
    Series sync_intervals;
    const std::vector<Field> runs = session["Runs"].items();
    for (const Field& run : runs) {
        const auto append = [&](Series& whole, const std::string& key) {
            const Series part = run["CaptureData"][key].series();
            whole.insert(whole.end(), part.begin(), part.end());
            whole.resize(log.frame_ms.size(), not_measured);
        };
        append(log.frame_ms, "MsBetweenPresents");
        append(log.present_ms, "MsInPresentAPI");
        append(log.gpu_ms, "GpuActive");
        append(sync_intervals, "SyncInterval");
    }
    if (runs.size() > 1) log.notes.push_back(fmt::format("The session's {} runs are joined end to end.", runs.size()));
    note_vsync(log.info, std::move(sync_intervals));
    return log;
}

Percentiles read_frame_times(const Field& times) {
    if (times.is_number()) return {.p50 = times.number()};
    const Percentiles result{.p50 = times["p50"].number(), .p99 = times["p99"].number_or(0)};
    if (times["p99"] && result.p99 < result.p50) times["p99"].fail("at least p50");
    return result;
}

TimeRange read_time_range(const Field& range) {
    if (!range || range.is_number()) return {range.number_or(0), range.number_or(0)};
    const auto [first, second] = range.pair();
    return {std::min(first.number(), second.number()), std::max(first.number(), second.number())};
}

Submission read_repeated_draws(const Field& repeated, const FrameSummary& typical) {
    if (!repeated) return {};
    const Submission submission{.draw_ms = typical.render_thread_ms.value_or(0),
                                .repeated_draws = static_cast<std::uint64_t>(repeated["draws"].number()),
                                .repeated_meshes = static_cast<std::uint64_t>(repeated["meshes"].number())};
    if (submission.repeated_meshes > submission.repeated_draws) repeated["meshes"].fail("at most the draws of them");
    if (repeated["draws"].number() > typical.draw_calls.value_or(INFINITY))
        repeated["draws"].fail("at most draw_calls");
    return submission;
}

PassSummary read_shadow_pass(const Field& shadow) {
    return {.name = "shadow",
            .size = glm::ivec2(static_cast<int>(shadow["size"].number_or(0))),
            .gpu_ms = shadow["gpu_ms"].number_or(0),
            .format = "depth",
            .layers = std::max(static_cast<int>(shadow["cascades"].number_or(1)), 1),
            .range_m = shadow["range_m"].number_or(0)};
}

PassSummary read_post_pass(const Field& post, glm::ivec2 resolution) {
    PassSummary pass{.name = "post", .size = resolution, .gpu_ms = post["gpu_ms"].number_or(0)};
    for (const Field& name : post["reads"].items()) {
        const TargetFormat* format = find_target_format(name.text());
        if (!format) name.fail("a format such as rgba8, rgba16f, r11g11b10f or depth24");
        pass.reads.emplace_back(format->name);
    }
    return pass;
}

Evidence read_typed_summary(const Field& summary) {
    Evidence evidence{.capture = {.info = {.source = "typed summary"}}};
    glm::ivec2& resolution = evidence.capture.info.resolution;
    if (summary["resolution"]) {
        const auto [width, height] = summary["resolution"].pair();
        resolution = {width.number(), height.number()};
    }
    FrameSummary& typical = evidence.typical;
    typical.frames = static_cast<std::size_t>(summary["frames"].number_or(0));
    typical.frame_ms = read_frame_times(summary["frame_ms"]);
    if (typical.frame_ms.p50 == 0) summary["frame_ms"].fail("above zero");
    typical.gpu_ms = summary["gpu_busy_ms"].optional_number();
    typical.main_thread_ms = summary["main_thread_ms"].optional_number();
    typical.render_thread_ms = summary["render_thread_ms"].optional_number();
    typical.draw_calls = summary["draw_calls"].optional_number();
    typical.blocked_ms = read_time_range(summary["blocking_read_ms"]);
    typical.submission = read_repeated_draws(summary["repeated_draws"], typical);
    if (summary["shadow"]) typical.passes.push_back(read_shadow_pass(summary["shadow"]));
    if (summary["post"]) typical.passes.push_back(read_post_pass(summary["post"], resolution));

    summary.note_unknown_keys({"frames", "resolution", "frame_ms", "gpu_busy_ms", "main_thread_ms", "render_thread_ms",
                               "draw_calls", "repeated_draws", "blocking_read_ms", "shadow", "post"},
                              evidence.notes);
    summary["frame_ms"].note_unknown_keys({"p50", "p99"}, evidence.notes);
    summary["shadow"].note_unknown_keys({"gpu_ms", "size", "cascades", "range_m"}, evidence.notes);
    summary["post"].note_unknown_keys({"gpu_ms", "reads"}, evidence.notes);
    return evidence;
}

json parse_json(std::string_view text, const std::filesystem::path& path) {
    try {
        return json::parse(text, nullptr, true, true);
    } catch (const json::exception& failure) {
        const std::string_view message = failure.what();  // "[json.exception.kind] cause"
        throw Error(path, printable(message.substr(message.find(' ') + 1, 200)));
    }
}

}  // namespace

Evidence read_json_evidence(std::string_view text, const std::filesystem::path& path) {
    const json document = parse_json(text, path);
    const Field root(&document, "", path);
    if (document.contains("Runs")) return summarize(read_capframex(root), path);
    if (document.contains("frame_ms")) return read_typed_summary(root);
    throw Error(path, "is JSON, but has neither a summary's frame_ms nor a CapFrameX session's Runs");
}

}  // namespace sheaf
