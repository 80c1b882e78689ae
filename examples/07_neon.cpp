// A shader of one's own, cut to the shape of text by a mask, drawn into a target that glows and is then reflected.

#include <sheaf/sheaf.hpp>

constexpr std::string_view rainbow_source = R"(
    uniform float time;

    vec4 shade(Fragment fragment) {
        vec3 phase = fragment.local.x * 6.0 + fragment.local.y - time + vec3(0, 2, 4);
        return vec4(0.6 + 0.4 * cos(phase), 1);
    })";

int main() {
    sheaf::Window window({.title = "Neon", .size = {960, 540}, .clear_color = sheaf::Color::hex(0x0b0a14)});
    sheaf::Canvas canvas(window.device());
    sheaf::Effects effects(window.device());
    const sheaf::Shader rainbow = canvas.load_shader(rainbow_source);
    const sheaf::Target sign = window.device().create_target({960, 340});

    while (auto frame = window.next_frame()) {
        sign.clear(sheaf::colors::black);
        canvas.mask([&] {
            canvas.rect({{140, 60}, {680, 220}}, {.radius = 48, .outline = 6});
            canvas.text("Sheaf", {480, 170}, {.size = 170, .origin = sheaf::centered});
        });
        canvas.use(rainbow);
        canvas.set_uniform(rainbow, "time", static_cast<float>(window.seconds()));
        canvas.quad({0, 0}, sign.size(), sheaf::colors::white);
        canvas.render(sign);
        effects.glow(sign, {.radius = 16, .strength = 1.2F});

        canvas.look({.center = {480, 270}, .fit = {{960, 540}}}, frame->target());
        canvas.blend(sheaf::BlendMode::add);
        canvas.sprite(sign.texture(), {0, 20});
        canvas.sprite(sign.texture(), {0, 330}, {.scale = {1, 0.55F}, .tint = {50, 50, 70}, .flip = {.y = true}});
        canvas.render(frame->target());
    }
}
