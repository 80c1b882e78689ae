// Wind in a meadow. One vertex function bends grass, flowers and trees, which stay instanced, culled and shadowed.

#include <cmath>
#include <random>

#include <sheaf/sheaf.hpp>

namespace {

/// `data.x` is how far an object's tip may sway, in metres. Each mesh is 1 m high before it is scaled.
constexpr const char* wind_source = R"(
    void displace(inout Vertex vertex) {
        float front = dot(vertex.world.xz, vec2(0.5, 0.25)) - 1.6 * time;
        float gust = 0.5 + 0.35 * sin(front) + 0.15 * sin(2.7 * front + vertex.world.z);
        float bend = vertex.data.x * gust * vertex.local.y * vertex.local.y;
        vertex.offset = bend * vec3(0.9, -0.3, 0.3);
        vertex.color.rgb *= 1 + 0.9 * bend;
    })";

/// Adds `count` triangles around the y axis, each from a foot at `foot` to a point at `tip`, as (radius, height).
void add_spikes(sheaf::MeshData& mesh, int count, float width, glm::vec2 foot, glm::vec2 tip, std::uint32_t foot_rgb,
                std::uint32_t tip_rgb) {
    for (int i = 0; i < count; ++i) {
        const glm::quat around = sheaf::turn(6.283F * static_cast<float>(i) / static_cast<float>(count));
        const auto corner = [&](float across, glm::vec2 place, std::uint32_t rgb) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({.position = around * glm::vec3(across, place.y, place.x),
                                     .normal = around * glm::vec3(0, 0.8, 0.6),
                                     .color = sheaf::Color::hex(rgb)});
        };
        corner(-width / 2, foot, foot_rgb);
        corner(width / 2, foot, foot_rgb);
        corner(0, tip, tip_rgb);
        mesh.indices.insert(mesh.indices.end(),
                            {mesh.indices.back(), mesh.indices.back() - 1, mesh.indices.back() - 2});
    }
}

sheaf::MeshData tuft() {
    sheaf::MeshData mesh;
    add_spikes(mesh, 5, 0.08F, {0.1, 0}, {0.35, 1}, 0x35682a, 0xb4cf62);
    return mesh;
}

sheaf::MeshData poppy() {
    sheaf::MeshData mesh;
    add_spikes(mesh, 2, 0.03F, {0, 0}, {0, 0.95}, 0x35682a, 0x5a9038);
    add_spikes(mesh, 5, 0.11F, {0.08, 1}, {0, 0.9}, 0xf0402a, 0x701010);
    return mesh;
}

sheaf::MeshData fir() {
    sheaf::MeshData mesh;
    add_spikes(mesh, 6, 0.04F, {0.034, 0}, {0, 0.8}, 0x5a4030, 0x5a4030);
    for (const float height : {0.15F, 0.3F, 0.45F, 0.6F, 0.72F}) {
        const float radius = 0.3F * (1 - height);
        add_spikes(mesh, 9, 0.73F * radius, {radius, height}, {0, height + 0.3F}, 0x3f7d48, 0x143a26);
    }
    return mesh;
}

}  // namespace

int main() {
    sheaf::Window window({.title = "Wind", .size = {960, 540}});
    sheaf::Scene scene(window.device());
    scene.sun().direction = {0.7, -0.6, -0.3};
    scene.fog() = {.half_distance = 70, .start = 10};
    scene.add(scene.plane(), {.scale = glm::vec3(2000)}, {.color = sheaf::Color::hex(0x4c7a30)});

    const sheaf::MaterialShader wind =
        scene.create_shader({.vertex = wind_source, .uniforms = {{"time", 0.0F}}, .reach = 0.6F});
    const sheaf::MaterialId swaying = scene.create_material({}, wind);

    std::mt19937 random(3);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const auto plant = [&](const sheaf::MeshData& mesh, int count, glm::vec2 distances, float height, float sway) {
        const sheaf::Model model = scene.load(mesh, swaying);
        for (int i = 0; i < count; ++i) {
            const float distance = between(distances.x, distances.y);
            scene.add(model,
                      {.position = sheaf::turn(between(-0.9F, 0.9F)) * glm::vec3(0, 0, -distance),
                       .rotation = sheaf::turn(between(0, 6.3F)),
                       .scale = glm::vec3(height * between(0.6F, 1.1F))},
                      {.casts_shadow = height > 1, .data = {sway, 0, 0, 0}});
        }
    };
    plant(tuft(), 9000, {2, 26}, 0.6F, 0.4F);
    plant(poppy(), 350, {3, 18}, 0.8F, 0.3F);
    plant(fir(), 50, {16, 70}, 8, 0.55F);

    sheaf::View view(sheaf::Camera::look_at({0, 1.9, 0}, {0, 1, -10}), {.shadows = {.cascades = 2, .range = 70}});
    while (auto frame = window.next_frame()) {
        scene.set_uniform(wind, "time", static_cast<float>(window.seconds()));
        scene.render(frame->target(), view);
    }
}
