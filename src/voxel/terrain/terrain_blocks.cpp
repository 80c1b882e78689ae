#include <algorithm>
#include <cstdlib>

#include "voxel/terrain/landscape.hpp"

// The textures are painted here, so that the terrain needs no files.

namespace sheaf {
namespace {

constexpr int texture_size = 16;

template <typename Paint>
Image painted(const Paint& paint) {
    Image image = Image::filled(glm::ivec2(texture_size), colors::transparent);
    for (int y = 0; y < texture_size; ++y) {
        for (int x = 0; x < texture_size; ++x) image.at(x, y) = paint(x, y);
    }
    return image;
}

float speckle(int x, int y, std::uint32_t seed) {
    return voxel::unit_fraction(hash_cell({x, y, 0}, seed));
}

/// The colour, lighter or darker by up to `amount`, in a pattern of its own.
Color mottled(std::uint32_t rgb, int x, int y, float amount) {
    const float gain = 1 + amount * (speckle(x, y, rgb) + speckle(x / 2, y / 2, ~rgb) - 1);
    const auto scale = [&](std::uint8_t channel) {
        return static_cast<std::uint8_t>(std::min(static_cast<float>(channel) * gain, 255.0F));
    };
    const Color color = Color::hex(rgb);
    return {scale(color.r), scale(color.g), scale(color.b)};
}

Image grain(std::uint32_t rgb, float amount) {
    return painted([&](int x, int y) { return mottled(rgb, x, y, amount); });
}

FaceTextures grass_textures(std::uint32_t green, std::uint32_t brown) {
    const Image side = painted([&](int x, int y) {
        return mottled(static_cast<float>(y) < 6 + 3 * speckle(x, 0, 1) ? green : brown, x, y, 0.14F);
    });
    return face_textures(grain(green, 0.12F), side, grain(brown, 0.14F));
}

FaceTextures log_textures() {
    const Image rings = painted([](int x, int y) {
        const int ring = std::max(std::abs(2 * x - 15), std::abs(2 * y - 15)) / 2;
        if (ring == 7) return mottled(0x74593f, x, y, 0.1F);
        return mottled(ring % 2 == 0 ? 0xb8935c : 0xa17c4a, x, y, 0.05F);
    });
    return face_textures(rings, painted([](int x, int y) { return mottled(0x74593f, x, y / 6, 0.25F); }), rings);
}

Image foliage(std::uint32_t rgb) {
    return painted(
        [&](int x, int y) { return mottled(rgb, x, y, 0.25F).with_alpha(speckle(x / 2, y / 2, 2) < 0.16F ? 0 : 255); });
}

Image blades() {
    return painted([](int x, int y) {
        const bool on_blade = x / 2 % 2 == 0 && static_cast<float>(y) > 4 + 7 * speckle(x, 0, 3);
        return mottled(0x86b25a, x, y / 4, 0.15F).with_alpha(on_blade ? 255 : 0);
    });
}

Image flower(std::uint32_t petals) {
    return painted([&](int x, int y) {
        if (std::abs(2 * x - 15) + std::abs(2 * y - 11) < 7) return mottled(petals, x, y, 0.12F);
        return Color::hex(0x4d8a35).with_alpha(y > 7 && x / 2 == 4 - y / 12 ? 255 : 0);
    });
}

Image shards() {
    return painted([](int x, int y) {
        const int tip = x < 5 || x > 10 ? 8 + 3 * std::abs(x % 11 - 2) : 1 + 2 * std::abs(2 * x - 15);
        return mottled(0x7fdcf5, x, y / 3, 0.15F).with_alpha(y >= tip ? 255 : 0);
    });
}

/// Courses four texels high, each with a joint every `length` texels.
Image courses(std::uint32_t face, std::uint32_t joint, int length) {
    return painted([&](int x, int y) {
        const bool in_joint = y % 4 == 3 || (x + y / 4 * length / 2) % length == 0;
        return mottled(in_joint ? joint : face, x / 2, y, 0.09F);
    });
}

Image framed(Color frame, Color pane) {
    return painted([&](int x, int y) { return x % 15 == 0 || y % 15 == 0 ? frame : pane; });
}

Image torch_texture() {
    return painted([](int x, int y) { return mottled(y < 9 ? 0xffcf6b : 0x4a3420, x, y, 0.08F); });
}

}  // namespace

TerrainBlocks TerrainBlocks::add_to(BlockTypes& types) {
    constexpr std::uint32_t green = 0x7ca653;
    constexpr std::uint32_t brown = 0x8a6c50;
    const auto cube = [&](const char* name, const Image& image, Opacity opacity = Opacity::opaque, int glow = 0) {
        return types.add({.name = name, .textures = face_textures(image), .opacity = opacity, .glow = glow});
    };
    const auto plant = [&](const char* name, const Image& image, int glow = 0) {
        return types.add({.name = name,
                          .textures = face_textures(image),
                          .opacity = Opacity::cutout,
                          .glow = glow,
                          .shape = cross_shape(),
                          .solid = false});
    };
    const Image boards = courses(0xb98d55, 0x7e5b33, 16);
    return {
        .stone = cube("stone", grain(0x928c84, 0.13F)),
        .dirt = cube("dirt", grain(brown, 0.14F)),
        .grass = types.add({.name = "grass", .textures = grass_textures(green, brown)}),
        .turf = cube("turf", grain(green, 0.12F)),
        .sand = cube("sand", grain(0xdbc993, 0.06F)),
        .snow = cube("snow", grain(0xeef2f7, 0.025F)),
        .water = types.add({.name = "water",
                            .color = Color::hex(0x0f6c9e).with_alpha(212),
                            .opacity = Opacity::translucent,
                            .roughness = 0.3F,
                            .solid = false}),
        .log = types.add({.name = "log", .textures = log_textures(), .turning = Turning::any}),
        .leaves = cube("leaves", foliage(0x5f9444), Opacity::cutout),
        .gold_leaves = cube("gold_leaves", foliage(0xb9a548), Opacity::cutout),
        .needles = cube("needles", foliage(0x47754c), Opacity::cutout),
        .tall_grass = plant("tall_grass", blades()),
        .poppy = plant("poppy", flower(0xd93a2f)),
        .buttercup = plant("buttercup", flower(0xf5d33b)),
        .crystal = plant("crystal", shards(), 10),
        .planks = cube("planks", boards),
        .bricks = cube("bricks", courses(0xa2513c, 0xbdb3a5, 8)),
        .glass = cube("glass", framed({215, 235, 240, 230}, {200, 228, 238, 50}), Opacity::translucent),
        .slab = types.add({.name = "slab",
                           .textures = face_textures(boards),
                           .shape = box_shape({0, 0, 0}, {1, 0.5F, 1}),
                           .turning = Turning::any}),
        .torch = types.add({.name = "torch",
                            .textures = face_textures(torch_texture()),
                            .glow = 14,
                            .shape = box_shape({0.4375F, 0, 0.4375F}, {0.5625F, 0.625F, 0.5625F}),
                            .solid = false,
                            .turning = Turning::any}),
        .lamp = cube("lamp", framed(Color::hex(0x4a3420), Color::hex(0xffdf9a)), Opacity::opaque, full_light),
    };
}

}  // namespace sheaf
