#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/overlay/overlay.hpp>

#include "overlay/live_figures.hpp"

namespace sheaf {
namespace {

constexpr Color panel_color{16, 20, 24, 220};
constexpr Color faint_color = Color::hex(0xa5b1bb);
constexpr Color within_color = Color::hex(0x5db3dd);
constexpr Color over_color = Color::hex(0xff8a5c);

constexpr float inner_width = 240;
constexpr float margin = 10;
constexpr float row_height = 17;
constexpr float graph_height = 48;
constexpr float gap = 6;
constexpr float part_indent = 12;

/// Draws from the top down.
class Panel {
public:
    Panel(Canvas& canvas, glm::vec2 corner, double budget_ms)
        : canvas_(canvas), pen_(corner + margin), budget_ms_(budget_ms) {}

    Color color_of(double ms) const { return is_over_budget(ms, budget_ms_) ? over_color : within_color; }

    template <typename... Values>
    void row(std::string_view label, Color label_color, fmt::format_string<Values...> format, Values&&... values) {
        std::array<char, 64> text{};
        const char* end = fmt::format_to_n(text.data(), text.size(), format, std::forward<Values>(values)...).out;
        canvas_.text(label, pen_, {.size = 13, .color = label_color});
        canvas_.text(std::string_view(text.data(), end), pen_ + glm::vec2(inner_width, 0),
                     {.size = 13, .origin = {1, 0}});
        pen_.y += row_height;
    }

    /// A row over a bar whose full width is the budget.
    void time_row(std::string_view label, double ms, float indent = 0) {
        const auto share = static_cast<float>(std::clamp(ms / budget_ms_, 0.0, 1.0));
        Color color = color_of(ms);
        color.a = 70;
        canvas_.quad(pen_, {share * inner_width, row_height - 2}, color);
        canvas_.text(label, pen_ + glm::vec2(indent, 0), {.size = 13, .color = faint_color});
        row("", faint_color, "{:.2f} ms", ms);
    }

    /// The newest frame is at the right. The budget is halfway up.
    void graph(const Profiler& profiler) {
        constexpr std::uint64_t columns = 120;
        constexpr float column_width = inner_width / columns;
        const glm::vec2 base = pen_ + glm::vec2(0, gap + graph_height);
        for (std::uint64_t age = 1; age <= std::min(columns, profiler.frames()); ++age) {
            const double ms = profiler.times(profiler.frames() - age).frame_ms;
            const float height = std::clamp(static_cast<float>(ms / budget_ms_) * graph_height / 2, 1.0F, graph_height);
            canvas_.quad(base + glm::vec2(inner_width - static_cast<float>(age) * column_width, -height),
                         {column_width, height}, color_of(ms));
        }
        canvas_.quad(base - glm::vec2(0, graph_height / 2), {inner_width, 1}, {255, 255, 255, 140});
        pen_.y = base.y + gap;
    }

private:
    Canvas& canvas_;
    glm::vec2 pen_;
    double budget_ms_;
};

std::string_view title_of(Bottleneck bottleneck) {
    return std::array{"CPU-bound", "GPU-bound", "Capped", "On target", "Over budget"}.at(
        static_cast<std::size_t>(bottleneck));
}

}  // namespace

Rect draw_overlay(Canvas& canvas, const OverlayOptions& options) {
    if (!(options.target_hz > 0)) throw Error("the overlay's target frame rate must be above zero");
    const Profiler& profiler = canvas.device().profiler();
    const LiveFigures live(profiler);
    const FrameSummary& typical = live.typical;
    const Counters& counters = profiler.recent_timed().counters;
    const Conditions conditions{.budget_ms = 1000 / options.target_hz, .software = canvas.device().info().software};

    const auto passes = std::ranges::count_if(live.passes, [](const auto& pass) { return !pass.name.empty(); });
    constexpr int other_rows = 8;
    const glm::vec2 size =
        glm::vec2(inner_width, static_cast<float>(other_rows + passes) * row_height + graph_height + 2 * gap) +
        2 * margin;
    const Rect bounds{glm::round(options.position - options.origin * size), size};
    canvas.rect(bounds, {.fill = panel_color, .radius = 6});

    Panel panel(canvas, bounds.position, conditions.budget_ms);
    const auto [p50, p99] = typical.frame_ms;
    panel.row(title_of(find_bottleneck(typical, conditions)), panel.color_of(p50), "{:.0f} fps",
              p50 > 0 ? 1000 / p50 : 0);
    panel.row("P50, P99", faint_color, "{:.1f}, {:.1f} ms", p50, p99);
    panel.row("1% low", faint_color, "{:.0f} fps", live.low_1_percent_fps);
    panel.graph(profiler);
    panel.row("draws, GL calls", faint_color, "{}, {}", counters.draw_calls, counters.gl_calls);
    panel.row("objects drawn", faint_color, "{} of {}", counters.objects_drawn, counters.objects);
    panel.time_row("CPU", typical.main_thread_ms.value_or(0));
    panel.time_row("blocked", typical.blocked_ms.middle(), part_indent);
    panel.time_row(conditions.software ? "GPU (software)" : "GPU", typical.gpu_ms.value_or(0));
    for (const auto& [name, gpu_ms] : std::span(live.passes).first(passes)) panel.time_row(name, gpu_ms, part_indent);
    return bounds;
}

}  // namespace sheaf
