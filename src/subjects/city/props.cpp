#include "subjects/city/props.hpp"

#include "subjects/city/mesh_builder.hpp"

namespace sheaf::subjects {
namespace {

constexpr Color bark = Color::hex(0x6b4a32);
constexpr Color iron = Color::hex(0x30363d);
constexpr Color stone = Color::hex(0xb9b2a6);
constexpr Color tinted_glass = Color::hex(0x27384a);

MeshData leafy_tree(Color leaves) {
    MeshBuilder tree;
    tree.lathe({0, 0, 0}, {{0.24F, 0}, {0.16F, 0.5F}, {0.12F, 3.2F}}, bark, 6);
    tree.blob({0, 4.4F, 0}, {1.7F, 1.5F, 1.7F}, leaves);
    tree.blob({-0.8F, 3.5F, 0.8F}, {1.1F, 0.9F, 1.1F}, leaves);
    tree.blob({0.3F, 3.6F, -1.1F}, {1.1F, 1, 1.1F}, leaves);
    tree.blob({0.2F, 5.6F, 0.3F}, {1, 0.9F, 1}, leaves);
    return tree.take();
}

MeshData cypress() {
    MeshBuilder tree;
    tree.box({0, 0, 0}, {1.1F, 0.5F, 1.1F}, stone, {1.15F, 1.15F});
    tree.lathe({0, 0.5F, 0}, {{0.1F, 0}, {0.1F, 0.6F}}, bark, 6);
    tree.lathe({0, 1, 0}, {{0, 0}, {1, 0.1F}, {0.5F, 1.5F}, {0.8F, 1.4F}, {0.3F, 2.8F}, {0.55F, 2.7F}, {0, 4.3F}},
               Color::hex(0x3d7048), 9);
    return tree.take();
}

MeshData planter() {
    MeshBuilder tub;
    tub.box({0, 0, 0}, {0.8F, 0.5F, 2}, Color::hex(0xb5694a), {1.1F, 1.04F});
    for (const float z : {-0.6F, 0.6F}) tub.blob({0, 0.75F, z}, glm::vec3(0.45F), Color::hex(0x5c9442));
    tub.blob({0, 0.8F, 0}, glm::vec3(0.42F), Color::hex(0xe2688c));
    return tub.take();
}

MeshData street_lamp() {
    MeshBuilder lamp;
    lamp.lathe({0, 0, 0}, {{0.17F, 0}, {0.15F, 0.7F}, {0.07F, 0.9F}, {0.05F, 5.6F}, {0, 5.8F}}, iron);
    lamp.box({-0.7F, 5.35F, 0}, {1.5F, 0.07F, 0.07F}, iron);
    lamp.lathe({-1.35F, 5.05F, 0}, {{0, 0}, {0.34F, 0}, {0.1F, 0.25F}, {0, 0.35F}}, iron);
    lamp.lathe({-1.35F, 4.85F, 0}, {{0, 0}, {0.16F, 0.06F}, {0.22F, 0.2F}}, Color::hex(0xfff3cf));
    lamp.box({0.4F, 3.3F, 0}, {0.6F, 1.4F, 0.03F}, Color::hex(0xd9482f));
    return lamp.take();
}

MeshData road_sign() {
    MeshBuilder sign;
    sign.lathe({0, 0, 0}, {{0.04F, 0}, {0.04F, 2.8F}}, colors::gray);
    sign.lathe({0, 2.5F, -0.05F}, {{0, 0}, {0.36F, 0}, {0.36F, 0.1F}, {0, 0.1F}}, Color::hex(0x2b62b5), 14, {0, 0, 1});
    sign.box({0, 2.44F, 0}, {0.46F, 0.12F, 0.12F}, colors::white);
    return sign.take();
}

MeshData bench() {
    MeshBuilder seat;
    constexpr Color wood = Color::hex(0xb07c46);
    for (const float z : {-0.75F, 0.75F}) {
        seat.box({0, 0, z}, {0.5F, 0.42F, 0.07F}, iron);
        seat.box({0.27F, 0, z}, {0.06F, 0.9F, 0.07F}, iron);
    }
    for (const float step : {0.0F, 0.16F, 0.32F}) {
        seat.box({step - 0.18F, 0.42F, 0}, {0.13F, 0.04F, 1.8F}, wood);
        seat.box({0.22F, 0.52F + step * 0.85F, 0}, {0.04F, 0.11F, 1.8F}, wood);
    }
    return seat.take();
}

MeshData litter_bin() {
    MeshBuilder bin;
    bin.lathe({0, 0, 0}, {{0.24F, 0}, {0.3F, 0.8F}, {0.33F, 0.8F}, {0.33F, 0.88F}, {0.18F, 1.02F}, {0, 1.05F}},
              Color::hex(0x2f5e4a), 12);
    return bin.take();
}

MeshData hydrant() {
    MeshBuilder post;
    constexpr Color paint = Color::hex(0xd2362b);
    post.lathe({0, 0, 0}, {{0.18F, 0}, {0.12F, 0.08F}, {0.12F, 0.6F}, {0.17F, 0.62F}, {0.1F, 0.78F}, {0, 0.84F}},
               paint);
    post.lathe({0, 0.46F, -0.21F}, {{0, 0}, {0.07F, 0}, {0.07F, 0.42F}, {0, 0.42F}}, paint, 8, {0, 0, 1});
    return post.take();
}

/// A body of `size` under a glazed cabin, on four wheels.
MeshData vehicle(glm::vec3 size, glm::vec3 cabin, float cabin_z, glm::vec2 taper) {
    MeshBuilder car;
    constexpr float clearance = 0.26F;
    const float waist = clearance + size.y;
    car.box({0, clearance, 0}, size, colors::white, {0.96F, 0.96F});
    car.box({0, waist, cabin_z}, cabin, tinted_glass, taper);
    car.box({0, waist + cabin.y, cabin_z}, {cabin.x * taper.x + 0.03F, 0.06F, cabin.z * taper.y + 0.05F},
            colors::white);
    car.box({0, waist, cabin_z}, {cabin.x + 0.02F, cabin.y, 0.14F}, colors::white, {taper.x, 1});
    car.box({0, clearance, 0}, {size.x - 0.1F, 0.16F, size.z + 0.14F}, iron);
    for (const float side : {-1.0F, 1.0F}) {
        car.box({side * size.x * 0.33F, waist - 0.24F, size.z * 0.485F}, {0.36F, 0.13F, 0.08F}, Color::hex(0xc01818));
        car.box({side * size.x * 0.33F, waist - 0.24F, size.z * -0.485F}, {0.36F, 0.13F, 0.08F}, tinted_glass);
        for (const float end : {-0.31F, 0.31F}) {
            const glm::vec3 hub{side * (size.x / 2 - 0.2F), 0.33F, end * size.z};
            car.lathe(hub, {{0.33F, 0}, {0.33F, 0.23F}, {0.19F, 0.23F}}, Color::hex(0x1c1c1e), 10, {side, 0, 0});
            car.lathe(hub, {{0.19F, 0.23F}, {0, 0.25F}}, stone, 10, {side, 0, 0});
        }
    }
    return car.take();
}

}  // namespace

std::vector<Prop> make_props() {
    using enum Prop::Place;
    return {
        {leafy_tree(Color::hex(0x6aa23c)), pavement, 5},
        {leafy_tree(Color::hex(0xe8a03a)), pavement, 1.5},
        {cypress(), pavement, 1.5},
        {planter(), pavement, 2},
        {street_lamp(), pavement, 3.5},
        {road_sign(), pavement, 1},
        {bench(), pavement, 2},
        {litter_bin(), pavement, 1},
        {hydrant(), pavement, 1},
        {vehicle({1.8F, 0.62F, 4.3F}, {1.66F, 0.5F, 2.6F}, 0.2F, {0.84F, 0.58F}), road, 2, true},
        {vehicle({1.7F, 0.66F, 3.6F}, {1.58F, 0.56F, 2.4F}, 0.45F, {0.86F, 0.7F}), road, 1.5, true},
        {vehicle({1.95F, 1, 4.8F}, {1.84F, 0.7F, 3.9F}, 0.33F, {0.92F, 0.88F}), road, 0.7, true},
    };
}

}  // namespace sheaf::subjects
