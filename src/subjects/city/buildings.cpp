#include "subjects/city/buildings.hpp"

#include <array>

#include <glm/glm.hpp>

#include <sheaf/core/rect.hpp>

#include "subjects/city/mesh_builder.hpp"

namespace sheaf::subjects {
namespace {

constexpr float storey_height = 3.2F;
constexpr float shop_height = 4.2F;
constexpr Color trim = Color::hex(0xf1ebdf);

constexpr std::array wall_colors{Color::hex(0xe9d8b8), Color::hex(0xc9775a), Color::hex(0xe8b873),
                                 Color::hex(0xa9bfc4), Color::hex(0xf0e9dd), Color::hex(0xb3604e),
                                 Color::hex(0xdfa48c), Color::hex(0xb7c2a3)};
constexpr std::array awning_colors{Color::hex(0xc73e33), Color::hex(0x2b7a6b), Color::hex(0x2c5591),
                                   Color::hex(0xe5a92e)};

/// Paints the part of a picture that `share` of it covers, from `top` at its top to `bottom` at its bottom.
void paint_share(Image& image, const Rect& share, Color top, Color bottom) {
    const glm::ivec2 first = glm::round(share.position * glm::vec2(image.size));
    const glm::ivec2 end = glm::max(glm::ivec2(glm::round(share.end() * glm::vec2(image.size))), first + 1);
    for (int y = first.y; y < end.y; ++y) {
        const float down = static_cast<float>(y - first.y) / static_cast<float>(end.y - first.y);
        std::fill(&image.at(first.x, y), &image.at(end.x - 1, y) + 1,
                  Color::from_linear(glm::mix(top.to_linear(), bottom.to_linear(), down)));
    }
}

void add_road_markings(MeshBuilder& block) {
    constexpr Color paint = Color::hex(0xe6e3d8);
    constexpr float middle = -block_pitch / 2;
    const auto on_both_roads = [&](float across, float along, glm::vec2 size) {
        block.patch({middle + across, 0.02F, along}, size, paint);
        block.patch({along, 0.02F, middle + across}, {size.y, size.x}, paint);
    };
    for (const float along : {-6.0F, 0.0F, 6.0F}) on_both_roads(0, along, {0.16F, 3});
    for (int stripe = -4; stripe <= 4; ++stripe) {
        for (const float along : {-11.3F, 11.3F}) on_both_roads(static_cast<float>(stripe) * 1.2F, along, {0.6F, 2.6F});
    }
}

/// A ground floor of glass between piers, under awnings.
void add_shops(MeshBuilder& block, glm::vec2 plan, Color wall, Dice& dice) {
    block.box({0, 0, 0}, {plan.x - 0.5F, shop_height, plan.y - 0.5F}, Color::hex(0x5b7488));
    block.box({0, shop_height - 0.9F, 0}, {plan.x + 0.1F, 0.9F, plan.y + 0.1F}, wall);
    block.box({0, shop_height, 0}, {plan.x + 0.5F, 0.25F, plan.y + 0.5F}, trim);
    block.box({0, 0, 0}, {plan.x - 0.2F, 0.7F, plan.y - 0.2F}, wall);
    for (int side = 0; side < 4; ++side) {
        const glm::vec3 out = side % 2 == 0 ? glm::vec3(1 - side, 0, 0) : glm::vec3(0, 0, 2 - side);
        const glm::vec3 half{plan.x / 2 - 0.3F, 0, plan.y / 2 - 0.3F};
        const glm::vec3 along = glm::vec3(out.z, 0, -out.x) * half;
        const Color cloth = dice.pick(awning_colors);
        for (int bay = 0; bay < 4; ++bay) {
            const glm::vec3 pier = out * half + along * (static_cast<float>(bay) / 2 - 1);
            block.box(pier, {0.65F, shop_height - 0.9F, 0.65F}, wall);
            if (!dice.chance(0.7F)) continue;
            const glm::vec3 left = pier + along * 0.05F + glm::vec3(0, 3.4F, 0) + out * 0.35F;
            const glm::vec3 right = left + along * 0.4F;
            const glm::vec3 reach = out * 1.2F - glm::vec3(0, 0.65F, 0);
            const glm::vec3 hem = reach - glm::vec3(0, 0.22F, 0);
            block.face({left + reach, right + reach, right, left}, cloth);
            block.face({left + hem, right + hem, right + reach, left + reach}, cloth);
            block.face({left, right, right + hem, left + hem}, cloth);
            block.face({left, left + hem, left + reach}, cloth);
            block.face({right, right + reach, right + hem}, cloth);
        }
    }
}

}  // namespace

Material make_facade(int side, Dice& dice) {
    Image image = Image::filled({side, side}, colors::white);
    const glm::vec2 window{dice.between(0.2F, 0.36F), dice.between(0.24F, 0.31F)};
    const int panes = window.x > 0.29F ? 3 : 2;
    const auto fill = [&](const Rect& share, Color color) { paint_share(image, share, color, color); };
    for (const glm::vec2 cell : {glm::vec2{0, 0}, {0.5F, 0}, {0, 0.5F}, {0.5F, 0.5F}}) {
        const glm::vec2 corner = cell + glm::vec2(0.25F - window.x / 2, 0.09F);
        fill({corner - 0.012F, window + 0.024F}, Color::hex(0x8c8884));
        paint_share(image, {corner, window}, Color::hex(0x24344c), Color::hex(dice.chance(0.5F) ? 0x7fa6d4 : 0x5478a4));
        if (dice.chance(0.4F)) fill({corner, {window.x, window.y * dice.between(0.2F, 0.6F)}}, Color::hex(0xb9bcc0));
        for (int bar = 1; bar < panes; ++bar) {
            const float across = window.x * static_cast<float>(bar) / static_cast<float>(panes);
            fill({corner + glm::vec2(across - 0.004F, 0), {0.008F, window.y}}, Color::hex(0xe0e0e0));
        }
        fill({corner + glm::vec2(-0.025F, window.y + 0.03F), {window.x + 0.05F, 0.014F}}, Color::hex(0xaaa6a2));
    }
    return {.texture = {std::make_shared<Image>(std::move(image))}, .roughness = 0.85F};
}

MeshData make_block(int storeys, Dice& dice) {
    MeshBuilder block;
    add_road_markings(block);
    constexpr float slab = block_pitch - road_width;
    block.box({0, 0, 0}, {slab, kerb_height, slab}, Color::hex(0xd4cfc4));
    block.patch({0, kerb_height + 0.01F, 0}, glm::vec2(slab - 0.6F), Color::hex(0xb9b0a2));

    const Color wall = dice.pick(wall_colors);
    glm::vec2 plan{dice.between(16.0F, 19.0F), dice.between(16.0F, 19.0F)};
    add_shops(block, plan, dice.chance(0.5F) ? wall : trim, dice);

    float height = shop_height;
    for (int left = storeys; left > 0; plan *= 0.78F) {
        const int tier = left > 6 ? left * 2 / 3 : left;
        const float rise = static_cast<float>(tier) * storey_height;
        const glm::vec2 windows{std::round(plan.x / 3), tier};
        block.box({0, height, 0}, {plan.x, rise, plan.y}, wall, {1, 1}, windows / 2.0F);
        if (tier > 2)
            block.box({0, height + rise - storey_height - 0.1F, 0}, {plan.x + 0.3F, 0.2F, plan.y + 0.3F}, trim);
        block.box({0, height + rise, 0}, {plan.x + 0.1F, 0.55F, plan.y + 0.1F}, trim, 1.0F + 1.1F / plan);
        height += rise + 0.55F;
        left -= tier;
    }
    if (storeys <= 5 && dice.chance(0.6F)) {
        block.box({0, height, 0}, {plan.x / 0.78F, 2.8F, plan.y / 0.78F}, Color::hex(0x566270), {0.8F, 0.8F});
    } else {
        block.box({-2, height, 1}, {3.5F, 2.4F, 3}, wall);
        block.lathe({plan.x / 3, height, -plan.y / 3}, {{0.9F, 0}, {1.3F, 1}, {1.3F, 3.4F}, {1.5F, 3.4F}, {0, 4.4F}},
                    Color::hex(0x8a6a4d));
    }
    return block.take();
}

}  // namespace sheaf::subjects
