// Water from a material shader: waves move its vertices, ripples bend its normals, and surf rings an island.

#include <cmath>

#include <sheaf/sheaf.hpp>

namespace {

/// The height of the first `count` waves at a place, and their slope along x and z.
const std::string waves_source = R"(
    vec3 waves(vec2 place, int count) {
        vec3 sum = vec3(0);
        float frequency = 0.5;
        for (int i = 0; i < count; ++i, frequency *= 1.38) {
            vec2 heading = vec2(cos(i * 2.4), sin(i * 2.4));
            float phase = dot(place, heading) * frequency + time * sqrt(2.5 * frequency) + 4 * sum.x;
            sum += 0.06 * vec3(sin(phase) / frequency, cos(phase) * heading);
        }
        return sum;
    })";

const std::string swell_source = R"(
    void displace(inout Vertex vertex) { vertex.offset.y = waves(vertex.world.xz, 3).x; })";

const std::string ripple_source = R"(
    void shade(inout Surface surface) {
        vec3 wave = waves(surface.world.xz, 10);
        float offshore = length(surface.world.xz) - 4.2 - 2 * wave.x;
        float surf = smoothstep(1.3, 0.0, offshore) * smoothstep(-0.4, 0.6, cos(offshore * 9 + time * 2 + 9 * wave.y));
        surface.color.rgb = mix(mix(deep.rgb, shallow.rgb, exp(-0.3 * max(offshore, 0))), vec3(1), surf);
        surface.normal = normalize(vec3(-wave.y, 1 + 0.01 * length(surface.world), -wave.z));
        surface.roughness = mix(0.12, 0.8, surf);
    })";

void build_island(sheaf::Scene& scene) {
    scene.add(scene.sphere(), {.position = {0, -0.5, 0}, .scale = {10, 2.2, 10}},
              {.color = sheaf::Color::hex(0xe8d3a0)});
    for (int i = 0; i < 5; ++i) {
        const glm::vec3 size = glm::vec3(1.5, 0, 1.5) * (1 - 0.07F * static_cast<float>(i)) + glm::vec3(0, 1, 0);
        scene.add(scene.cylinder(), {.position = {0, 1 + i, 0}, .scale = size},
                  {.color = sheaf::Color::hex(i % 2 == 0 ? 0xf4f1ea : 0xd0402f)});
    }
    scene.add(scene.load(sheaf::sphere_mesh(), {.emissive = sheaf::colors::orange}), {.position = {0, 5.8, 0}});
    scene.add(scene.cylinder(), {.position = {0, 6.3, 0}, .scale = {1.3, 0.15, 1.3}}, {.color = sheaf::colors::gray});
    for (int i = 0; i < 9; ++i) {
        const auto n = static_cast<float>(i);
        scene.add(scene.cube(),
                  {.position = {2.4 * std::cos(i * 2.4), 0.4, 2.9 * std::sin(i * 2.4)},
                   .rotation = sheaf::turn(n, {1, n, 2}),
                   .scale = glm::vec3(0.4F + 0.07F * n)},
                  {.color = sheaf::Color::hex(0x8b8782)});
    }
}

}  // namespace

int main() {
    sheaf::Window window({.title = "Water", .size = {960, 540}});
    sheaf::Scene scene(window.device());
    scene.sun().direction = {-0.75, -0.45, 0.45};
    scene.fog() = {.half_distance = 25, .start = 35};
    build_island(scene);

    const sheaf::MaterialShader water = scene.create_shader({
        .vertex = waves_source + swell_source,
        .surface = waves_source + ripple_source,
        .uniforms = {{"time", 0.0F}, {"deep", sheaf::Color::hex(0x0b4a78)}, {"shallow", sheaf::Color::hex(0x45dcd0)}},
        .reach = 0.3F,
    });
    scene.add(scene.load(sheaf::plane_mesh({160, 160}), scene.create_material({}, water)), {.scale = {300, 1, 300}},
              {.casts_shadow = false});

    sheaf::View view(sheaf::Camera::look_at({3, 5, 12}, {1.5, 2, 0}));
    while (auto frame = window.next_frame()) {
        scene.set_uniform(water, "time", static_cast<float>(window.seconds()));
        scene.render(frame->target(), view);
    }
}
