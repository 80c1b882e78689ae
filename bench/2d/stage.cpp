#include "2d/stage.hpp"

#include <random>

#include <fmt/core.h>
#include <glm/glm.hpp>

namespace sheaf::bench {
namespace {

/// Items of random colours that take the pictures in turn, and drift and spin within the target.
class Drift {
public:
    Drift(const Setup& setup, int count, std::size_t pictures, bool whole_pixels)
        : room_(setup.size), whole_pixels_(whole_pixels) {
        std::mt19937 random(setup.seed);
        const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
        for (int i = 0; i < setup.scaled(count); ++i) {
            const Item start{{between(0, room_.x), between(0, room_.y)},
                             between(0, 6),
                             Color::hsv(between(0, 7), 0.6F, 1),
                             static_cast<std::uint32_t>(i % pictures)};
            movers_.push_back({start, {between(-2, 2), between(-2, 2)}, between(-0.05F, 0.05F)});
        }
    }

    /// Appends them.
    void place(std::vector<Item>& items, int frame) const {
        const auto time = static_cast<float>(frame);
        for (const auto& [start, velocity, spin] : movers_) {
            const glm::vec2 position = glm::mod(start.position + velocity * time, room_);
            items.push_back({whole_pixels_ ? glm::floor(position) : position, start.turn + spin * time, start.color,
                             start.picture});
        }
    }

    void operator()(std::vector<Item>& items, int frame) const {
        items.clear();
        place(items, frame);
    }

private:
    struct Mover {
        Item start;
        glm::vec2 velocity;
        float spin;
    };

    glm::vec2 room_;
    bool whole_pixels_;
    std::vector<Mover> movers_;
};

/// Its colour is even, so that filtering gives the same with straight alpha as with premultiplied.
Image disc(int side, float radius, Color color) {
    Image image = Image::filled({side, side}, color);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float from_middle = glm::length(glm::vec2(x, y) - static_cast<float>(side - 1) / 2);
            image.at(x, y).a =
                static_cast<std::uint8_t>(std::clamp(radius - from_middle, 0.0F, 1.0F) * static_cast<float>(color.a));
        }
    }
    return image;
}

void add_whole(Stage& stage, Image image) {
    stage.pictures.push_back({stage.images.size(), {.size = image.size}});
    stage.images.push_back(std::move(image));
}

constexpr int tile_side = 32;
constexpr int tile_kinds = 16;

/// The last two kinds are clear above a slope; the rest are opaque.
Image tile_set() {
    Image image = Image::filled({tile_side * tile_kinds, tile_side}, {});
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const int kind = x / tile_side;
            const Color color =
                Color::hsv(static_cast<float>(kind) * 0.4F, 0.5F, (x / 4 + y / 4) % 2 == 0 ? 0.5F : 0.4F);
            image.at(x, y) = color.with_alpha(kind >= tile_kinds - 2 && y < x % tile_side ? 0 : 255);
        }
    }
    return image;
}

/// Appends the tiles that are on screen. Each layer scrolls at its own speed, and all but the first have gaps.
void place_tiles(std::vector<Item>& items, const Setup& setup, int layer, int frame, std::uint32_t first_picture) {
    const glm::ivec2 scroll = glm::ivec2(2 + layer, 1) * frame + 5 * layer;
    for (int row = scroll.y / tile_side; row * tile_side < scroll.y + setup.size.y; ++row) {
        for (int column = scroll.x / tile_side; column * tile_side < scroll.x + setup.size.x; ++column) {
            std::uint32_t hash = (setup.seed * 31 + layer) * 0x9e37'79b9U + row * 0x85eb'ca6bU + column * 0xc2b2'ae35U;
            hash = (hash ^ hash >> 15U) * 0x2c1b'3c6dU >> 12U;
            const std::uint32_t kind = hash % (layer == 0 ? tile_kinds - 2 : tile_kinds + 2);
            if (kind >= tile_kinds) continue;
            items.push_back(
                {.position = glm::ivec2(column, row) * tile_side - scroll, .picture = first_picture + kind});
        }
    }
}

}  // namespace

Stage quads_stage(const Setup& setup) {
    return {.move = Drift(setup, 10'000, 1, true)};
}

Stage sprites_stage(const Setup& setup) {
    Stage stage{.turns = true, .move = Drift(setup, 100'000, 1, false)};
    // Two tones keep a hundred thousand sprites from melting into one flat colour, which would hide any mistake.
    Image image = disc(16, 8.5F, colors::orange.with_alpha(200));
    for (Color& pixel : std::span(image.pixels).first(image.pixels.size() / 2)) pixel = colors::sky.with_alpha(pixel.a);
    add_whole(stage, image);
    return stage;
}

Stage textures_stage(const Setup& setup) {
    Stage stage{.move = Drift(setup, 20'000, 8, false)};
    for (int i = 0; i < 8; ++i) add_whole(stage, disc(16, 8.5F, Color::hsv(static_cast<float>(i) * 0.78F, 0.7F, 1)));
    return stage;
}

Stage layers_stage(const Setup& setup) {
    constexpr std::uint32_t sprite_kinds = 4;
    Stage stage{.smooth = false};
    for (std::uint32_t i = 0; i < sprite_kinds; ++i)
        add_whole(stage, disc(64, 24, Color::hsv(static_cast<float>(i) * 1.5F, 0.7F, 1)));
    for (int i = 0; i < tile_kinds; ++i)
        stage.pictures.push_back({stage.images.size(), {{i * tile_side, 0}, glm::ivec2(tile_side)}});
    stage.images.push_back(tile_set());
    stage.move = [setup, sprites = Drift(setup, 2000, sprite_kinds, true)](std::vector<Item>& items, int frame) {
        items.clear();
        for (int layer = 0; layer < 6; ++layer) place_tiles(items, setup, layer, frame, sprite_kinds);
        sprites.place(items, frame);
    };
    return stage;
}

Labels::Labels(const Setup& setup) : labels_(setup.scaled(2000)), move_(Drift(setup, 2000, 1, true)) {}

void Labels::advance(int frame) {
    constexpr std::array<std::string_view, 4> prefixes{"HP ", "XP ", "#", "$"};
    move_(items_, frame);
    for (std::size_t i = 0; i < labels_.size(); ++i) {
        Label& label = labels_[i];
        label.position = items_[i].position;
        label.color = items_[i].color;
        label.changed = label.text.empty() || (i + frame) % 10 == 0;
        const std::size_t number = (frame / 10 * labels_.size() + i) * 7919 % 1'000'000;
        if (label.changed)
            label.text = fmt::format("{}{}", prefixes[(i + frame / 10) % prefixes.size()], number + frame % 10);
    }
}

}  // namespace sheaf::bench
