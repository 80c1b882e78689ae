// A dashboard of rounded panels, a gauge and a chart. With its text and its clip, it is one draw.

#include <cmath>

#include <sheaf/sheaf.hpp>

namespace {

constexpr sheaf::Color teal = sheaf::Color::hex(0x3ddbc0);
constexpr sheaf::Color faint = sheaf::Color::hex(0x39415a);

void panel(sheaf::Canvas& canvas, const sheaf::Rect& rect, std::string_view title) {
    canvas.rect(rect, {.fill = sheaf::Color::hex(0x262c3f),
                       .gradient = sheaf::Gradient{.to = sheaf::Color::hex(0x1a1e2c)},
                       .radius = 16,
                       .outline = 1,
                       .outline_color = faint});
    canvas.text(title, rect.position + 20.0F, {.size = 18, .color = sheaf::Color::hex(0x9aa5c4)});
}

void gauge(sheaf::Canvas& canvas, glm::vec2 center, float share) {
    constexpr float start = 2.36F;
    constexpr float sweep = 4.71F;
    canvas.arc(center, 100, start, start + sweep, {.color = faint, .width = 18, .cap = sheaf::Cap::round});
    canvas.arc(center, 100, start, start + sweep * share, {.color = teal, .width = 18, .cap = sheaf::Cap::round});
    canvas.text(std::to_string(std::lround(share * 100)) + "%", center, {.size = 48, .origin = sheaf::centered});
}

float load_at(float time) {
    return 0.55F + 0.2F * std::sin(time) + 0.12F * std::sin(2.7F * time) + 0.06F * std::sin(7.1F * time);
}

void chart(sheaf::Canvas& canvas, const sheaf::Rect& rect, float time) {
    std::array<glm::vec2, 122> area{rect.end(), {rect.position.x, rect.end().y}};
    const std::span<glm::vec2> curve = std::span(area).subspan(2);
    for (std::size_t i = 0; i < curve.size(); ++i) {
        const float x = static_cast<float>(i) / static_cast<float>(curve.size() - 1);
        curve[i] = rect.position + rect.size * glm::vec2(x, 1 - load_at(time - 10 * (1 - x)));
    }
    canvas.push();
    canvas.clip(rect);
    for (const float share : {0.25F, 0.5F, 0.75F}) {
        canvas.quad(rect.position + glm::vec2(0, share * rect.size.y), {rect.size.x, 1}, faint);
    }
    canvas.polygon(area, {.fill = teal.with_alpha(140), .gradient = sheaf::Gradient{}});
    canvas.polyline(curve, {.color = teal, .width = 3, .join = sheaf::Join::round});
    canvas.pop();
    canvas.circle(curve.back(), 7, {.fill = teal, .outline = 2});
}

}  // namespace

int main() {
    sheaf::Window window({.title = "Shapes", .size = {960, 400}, .clear_color = sheaf::Color::hex(0x10131c)});
    sheaf::Canvas canvas(window.device());

    while (auto frame = window.next_frame()) {
        const auto time = static_cast<float>(window.seconds());
        canvas.look({.center = {480, 200}, .fit = {{960, 400}}}, frame->target());
        panel(canvas, {{24, 24}, {300, 352}}, "Load now");
        gauge(canvas, {174, 224}, load_at(time));
        panel(canvas, {{348, 24}, {588, 352}}, "The last ten seconds");
        chart(canvas, {{368, 84}, {540, 272}}, time);
        canvas.render(frame->target());
    }
}
