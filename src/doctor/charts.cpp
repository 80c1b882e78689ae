#include "doctor/charts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include <fmt/core.h>

#include <sheaf/doctor/frame_statistics.hpp>

#include "doctor/wording.hpp"

namespace sheaf {
namespace {

/// A round step that divides `span` into about five.
double tick_step(double span) {
    const double power = std::pow(10, std::floor(std::log10(span / 5)));
    for (const double factor : {1, 2, 5}) {
        if (span / (factor * power) <= 7) return factor * power;
    }
    return 10 * power;
}

/// An SVG with two axes that start at zero.
class Chart {
public:
    Chart(std::string_view id, std::string_view description, glm::dvec2 extent)
        : extent_(extent),
          svg_(fmt::format(R"(<svg id="{}" viewBox="0 0 {} {}" role="img" aria-label="{}">)", id, width, height,
                           description)) {}

    double x(double value) const { return left + std::min(value / extent_.x, 1.0) * (width - left - right); }
    double y(double value) const {
        return height - bottom - std::min(value / extent_.y, 1.0) * (height - top - bottom);
    }

    /// An axis whose unit is empty counts whole things.
    void axes(std::string_view x_unit, std::string_view y_unit) {
        for (const double value : ticks(extent_.y, y_unit)) {
            line("grid", {0, value}, {extent_.x, value});
            label("y", {left - 8, y(value) + 4}, tick_text(value, y_unit));
        }
        for (const double value : ticks(extent_.x, x_unit))
            label("x", {x(value), height - 6}, tick_text(value, x_unit));
    }

    void line(std::string_view style, glm::dvec2 from, glm::dvec2 to) {
        svg_ += fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", style, x(from.x), y(from.y),
                            x(to.x), y(to.y));
    }

    void label(std::string_view style, glm::dvec2 at, std::string_view text) {
        svg_ += fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", style, at.x, at.y, text);
    }

    /// It is never too low to see, and rounding leaves no gap between it and the next.
    void bar(std::string_view style, double from, double to, double value, std::string_view tip) {
        const double bar_height = std::max(y(0) - y(value), 2.0);
        svg_ += fmt::format(
            R"(<rect class="{}" x="{:.2f}" y="{:.1f}" width="{:.2f}" height="{:.1f}"><title>{}</title></rect>)", style,
            x(from), y(0) - bar_height, x(to) - x(from) + 0.02, bar_height, tip);
    }

    std::string finish() && { return std::move(svg_) + "</svg>"; }

private:
    static constexpr double width = 880, height = 220, left = 64, right = 28, top = 18, bottom = 26;

    static std::vector<double> ticks(double extent, std::string_view unit) {
        const double step = unit.empty() ? std::max(tick_step(extent), 1.0) : tick_step(extent);
        std::vector<double> values;
        for (int tick = 0; tick * step <= extent; ++tick) values.push_back(tick * step);
        return values;
    }

    static std::string tick_text(double value, std::string_view unit) {
        return unit.empty() ? say_count(value) : fmt::format("{:.4g} {}", value, unit);
    }

    glm::dvec2 extent_;
    std::string svg_;
};

/// The longest time that a chart shows, so that one long stall does not flatten the rest.
double longest_shown_ms(const Evidence& evidence, double budget_ms) {
    const auto [p50, p99] = evidence.typical.frame_ms;
    const double frames_ms = std::min({std::ranges::max(evidence.capture.frames.frame_ms), 2 * p99, 8 * p50});
    return 1.1 * std::max({frames_ms, budget_ms < 4 * frames_ms ? budget_ms : 0, 0.001});
}

std::string_view budget_style(double frame_ms, double budget_ms) {
    return is_over_budget(frame_ms, budget_ms) ? "over" : "within";
}

}  // namespace

std::string frame_time_plot(const Evidence& evidence, double budget_ms) {
    const std::span<const double> frame_ms = evidence.capture.frames.frame_ms;
    const auto frames = static_cast<double>(frame_ms.size());
    const double longest_ms = longest_shown_ms(evidence, budget_ms);
    Chart chart("plot", "Frame times in order", {frames, longest_ms});
    chart.axes("", "ms");
    const std::size_t columns = std::min<std::size_t>(frame_ms.size(), 400);
    for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t first = frame_ms.size() * column / columns;
        const auto run = frame_ms.subspan(first, frame_ms.size() * (column + 1) / columns - first);
        const double worst_ms = std::ranges::max(run);
        const double mean_ms = std::reduce(run.begin(), run.end()) / static_cast<double>(run.size());
        const std::string tip = run.size() == 1
                                    ? fmt::format("{}: {}", first, say_ms(worst_ms))
                                    : fmt::format("{} to {}: mean {}, worst {}", first, first + run.size() - 1,
                                                  say_ms(mean_ms), say_ms(worst_ms));
        const auto from = static_cast<double>(first);
        const auto to = static_cast<double>(first + run.size());
        if (run.size() > 1)
            chart.bar(fmt::format("worst {}", budget_style(worst_ms, budget_ms)), from, to, worst_ms, tip);
        chart.bar(budget_style(mean_ms, budget_ms), from, to, mean_ms, tip);
    }
    if (budget_ms <= longest_ms) {
        chart.line("budget", {0, budget_ms}, {frames, budget_ms});
        chart.label("y halo", {chart.x(frames), chart.y(budget_ms) - 5}, "budget");
    }
    return std::move(chart).finish();
}

std::string frame_time_histogram(const Evidence& evidence, double budget_ms) {
    constexpr int bins = 80;
    const double longest_ms = longest_shown_ms(evidence, budget_ms);
    const double bin_ms = longest_ms / bins;
    Series counts(bins);
    for (const double ms : evidence.capture.frames.frame_ms)
        ++counts[static_cast<std::size_t>(std::min(ms / bin_ms, bins - 1.0))];

    const double tallest = std::ranges::max(counts);
    Chart chart("histogram", "How many frames took each time", {longest_ms, tallest});
    chart.axes("ms", "");
    for (int bin = 0; bin < bins; ++bin) {
        if (counts[bin] == 0) continue;
        const TimeRange span{bin * bin_ms, (bin + 1) * bin_ms};
        const std::string times = bin + 1 < bins ? say_ms(span) : "over " + say_ms(span.low);
        chart.bar(budget_style(span.middle(), budget_ms), span.low, span.high - bin_ms / 8, counts[bin],
                  fmt::format("{}: {}", times, say_count(counts[bin])));
    }
    if (budget_ms <= longest_ms) {
        chart.line("budget", {budget_ms, 0}, {budget_ms, tallest});
        chart.label("x halo", {chart.x(budget_ms), chart.y(tallest) - 5}, "budget");
    }
    return std::move(chart).finish();
}

}  // namespace sheaf
