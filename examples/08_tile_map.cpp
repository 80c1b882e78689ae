// A tile map built in code. The arrow keys walk among the trees, and a click plants one.

#include <random>
#include <vector>

#include <sheaf/sheaf.hpp>

namespace {

constexpr sheaf::Tile tree{3};

void fill(sheaf::Image& image, const sheaf::PixelRect& rect, std::uint32_t rgb) {
    for (int y = rect.position.y; y < rect.end().y; ++y) {
        for (int x = rect.position.x; x < rect.end().x; ++x) image.at(x, y) = sheaf::Color::hex(rgb);
    }
}

/// Two kinds of grass and a tree. Tiles are twice as tall as cells, and stand on a cell's bottom edge.
sheaf::Tileset painted_tiles() {
    sheaf::Image image = sheaf::Image::filled({48, 32}, sheaf::colors::transparent);
    fill(image, {{0, 16}, {16, 16}}, 0x6abe50);
    fill(image, {{16, 16}, {16, 16}}, 0x62b44a);
    fill(image, {{38, 20}, {4, 12}}, 0x6b4226);
    for (int row = 0; row < 7; ++row) fill(image, {{39 - row, 2 + 3 * row}, {2 + 2 * row, 3}}, 0x1f6b3a);
    return {.image = std::make_shared<sheaf::Image>(image), .tile_size = {16, 32}};
}

sheaf::TileMap forest(glm::ivec2 size) {
    std::mt19937 random(1);
    std::vector<std::uint32_t> ground;
    std::vector<std::uint32_t> trees;
    for (int cell = 0; cell < size.x * size.y; ++cell) {
        ground.push_back(random() % 2 == 0 ? 1 : 2);
        trees.push_back(random() % 8 == 0 ? tree.bits : 0);
    }
    sheaf::TileMap map{.geometry = {.size = size, .cell_size = {16, 16}},
                       .layers = {{"ground", sheaf::TileGrid(size, ground)}, {"trees", sheaf::TileGrid(size, trees)}}};
    map.add_tileset(painted_tiles());
    return map;
}

}  // namespace

int main() {
    sheaf::Window window({.title = "Tile map"});
    sheaf::Canvas canvas(window.device());
    sheaf::MapView level(window.device(), forest({1024, 1024}));

    glm::vec2 feet{8192, 8192};
    double before_s = 0;
    while (auto frame = window.next_frame()) {
        const sheaf::Target& target = frame->target();
        const sheaf::Input& input = window.input();
        const glm::vec2 heading{input.axis(sheaf::Key::left, sheaf::Key::right),
                                input.axis(sheaf::Key::up, sheaf::Key::down)};
        feet += heading * 80.0F * static_cast<float>(window.seconds() - before_s);
        before_s = window.seconds();

        const sheaf::Camera2D camera{.center = feet, .zoom = 3};
        if (input.pressed(sheaf::MouseButton::left)) {
            level.set_tile("trees", level.map().geometry.cell_at(camera.to_world(input.mouse, target)), tree);
        }

        canvas.look(camera, target);
        level.draw_layer(canvas, target, "ground");
        canvas.layer(1);
        level.draw_layer(canvas, target, "trees", {.y_sorted = true});
        canvas.layer(1, feet.y);
        canvas.quad(feet, {8, 14}, sheaf::colors::orange, {.origin = {0.5F, 1}});
        canvas.render(target);
    }
}
