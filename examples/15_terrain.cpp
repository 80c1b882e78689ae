// A splatted terrain: one texture says how much grass, rock and snow lies where, and another repeats as their grain.

#include <cmath>

#include <glm/gtc/noise.hpp>

#include <sheaf/sheaf.hpp>

namespace {

constexpr float side = 600;

constexpr const char* splat_source = R"(
    void shade(inout Surface surface) {
        vec3 grain = texture(grains, surface.world.xz / 24).rgb;
        // Where two grounds meet, the one whose grain stands higher wins, which gives a ragged edge.
        vec3 shares = pow(texture(splat, surface.uv).rgb * (0.4 + grain), vec3(5)) + 1e-9;
        shares /= dot(shares, vec3(1));
        surface.color.rgb = mat3(grass.rgb, rock.rgb, snow.rgb) * (shares * mix(vec3(0.45, 0.3, 0.9), vec3(1.3), grain));
    })";

/// Ridges that rise towards the middle, at a place from (0, 0) to (1, 1).
float height_at(glm::vec2 uv) {
    float ridges = 0;
    for (const float detail : {2.2F, 4.7F, 10.0F, 21.0F, 43.0F}) {
        ridges += (0.75F - std::abs(glm::simplex(uv * detail + 7.0F))) * 2.2F / detail;
    }
    return 80 * (0.25F + ridges) * glm::smoothstep(0.52F, 0.05F, glm::distance(uv, glm::vec2(0.5)));
}

glm::vec3 normal_at(glm::vec2 uv) {
    constexpr float step = 0.003F;
    const auto fall = [&](glm::vec2 way) { return height_at(uv - way) - height_at(uv + way); };
    return glm::normalize(glm::vec3(fall({step, 0}), 2 * step * side, fall({0, step})));
}

/// An image whose red, green and blue are three values from 0 to 1.
template <typename Values>
sheaf::Image chart(int size, const Values& values_at) {
    sheaf::Image image = sheaf::Image::filled({size, size}, {});
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const glm::vec3 values = values_at((glm::vec2(x, y) + 0.5F) / static_cast<float>(size));
            const glm::u8vec3 bytes(glm::clamp(values, 0.0F, 1.0F) * 255.0F);
            image.at(x, y) = {bytes.r, bytes.g, bytes.b};
        }
    }
    return image;
}

glm::vec3 grounds_at(glm::vec2 uv) {
    const float height = height_at(uv);
    const float steep = glm::smoothstep(0.85F, 0.5F, normal_at(uv).y);
    const float snow = glm::smoothstep(50.0F, 85.0F, height);
    return {(1 - steep) * glm::smoothstep(70.0F, 30.0F, height), 0.15F + 0.6F * steep, snow};
}

glm::vec3 grains_at(glm::vec2 uv) {
    const auto noise = [&](float cells) { return glm::perlin(uv * cells, glm::vec2(cells)); };
    return 0.5F + 0.4F * glm::vec3(noise(3) + noise(16), noise(5) + noise(11), noise(4));
}

}  // namespace

int main() {
    sheaf::Window window({.title = "Terrain", .size = {960, 540}});
    sheaf::Scene scene(window.device());
    scene.sun().direction = {-0.7, -0.55, -0.4};
    scene.fog() = {.half_distance = 1500, .start = 400};

    const sheaf::Sampling repeating{sheaf::Filter::mipmap, sheaf::Wrap::repeat, sheaf::Wrap::repeat};
    const sheaf::MaterialShader splat = scene.create_shader({
        .surface = splat_source,
        .uniforms = {{"splat", window.device().load(chart(256, grounds_at))},
                     {"grains", window.device().load(chart(128, grains_at), repeating)},
                     {"grass", sheaf::Color::hex(0x6c9a45)},
                     {"rock", sheaf::Color::hex(0x8d8073)},
                     {"snow", sheaf::Color::hex(0xf0f4fa)}},
    });

    sheaf::MeshData land = sheaf::plane_mesh({192, 192});
    for (sheaf::Vertex& vertex : land.vertices) {
        vertex.position = vertex.position * side + glm::vec3(0, height_at(vertex.uv), 0);
        vertex.normal = normal_at(vertex.uv);
    }
    scene.add(scene.load(land, scene.create_material({}, splat)));
    scene.add(scene.load(sheaf::plane_mesh(), {.color = sheaf::Color::hex(0x1c5a80), .roughness = 0.3F}),
              {.position = {0, 5, 0}, .scale = glm::vec3(15'000)});

    sheaf::View view({}, {.shadows = {.cascades = 2, .range = 700}});
    while (auto frame = window.next_frame()) {
        const glm::vec3 eye = sheaf::turn(static_cast<float>(window.seconds()) / 20) * glm::vec3(0, 150, 370);
        view.camera = sheaf::Camera::look_at(eye, {0, 10, 0});
        scene.render(frame->target(), view);
    }
}
