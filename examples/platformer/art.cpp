#include "art.hpp"

#include <array>
#include <cmath>
#include <functional>

#include <glm/geometric.hpp>

namespace platformer {
namespace {

using sheaf::Color;
using sheaf::colors::transparent;

constexpr int side = 16;

/// The colour of each pixel of a square.
using Picture = std::function<Color(int x, int y)>;

sheaf::Image side_by_side(const std::vector<Picture>& pictures) {
    sheaf::Image image = sheaf::Image::filled({side * std::ssize(pictures), side}, transparent);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < image.size.x; ++x) image.at(x, y) = pictures[x / side](x % side, y);
    }
    return image;
}

/// Rows of letters, each of which stands for a colour, in the middle of the square's bottom edge.
Picture drawn(const std::vector<std::string_view>& rows) {
    return [rows](int x, int y) {
        constexpr std::string_view letters = "kwordgly";
        constexpr std::array<std::uint32_t, 8> palette{0x2b2033, 0xfff6e8, 0xf28c38, 0xe8434f,
                                                       0x8a4a2b, 0x3f9a4a, 0x8fd95a, 0xffd84a};
        const std::size_t row = y + rows.size() - side;
        const std::size_t column = x - (side - rows[0].size()) / 2;
        if (row >= rows.size() || column >= rows[0].size() || rows[row][column] == '.') return transparent;
        return Color::hex(palette.at(letters.find(rows[row][column])));
    };
}

/// Under 1 inside an ellipse.
float reach(int x, int y, glm::vec2 center, glm::vec2 radii) {
    return glm::length((glm::vec2(x, y) + 0.5F - center) / radii);
}

Color dirt(int x, int y) {
    const int grain = (x / 2 * 7 + y / 2 * 11 + x / 2 * (y / 2) * 3) % 13;
    if (grain == 0) return Color::hex(0xa5734a);
    return Color::hex(grain < 3 ? 0x74492f : 0x87573a);
}

Color turf(int x, int y) {
    const int depth = 4 + x * x % 3;
    if (y > depth) return dirt(x, y);
    return Color::hex(y < 2 ? 0x8fd95a : 0x4fae4a);
}

Color crate(int x, int y) {
    const int from_edge = std::min({x, y, side - 1 - x, side - 1 - y});
    if (from_edge == 0 || from_edge == 3) return Color::hex(0x6b4226);
    return Color::hex(from_edge < 3 || std::abs(x - y) < 2 ? 0xdca55f : 0xb67f42);
}

Color spikes(int x, int y) {
    if (y < 7 + std::abs(x % 8 * 2 - 7)) return transparent;
    return Color::hex(x % 8 < 4 ? 0xe8eef5 : 0x8794a8);
}

Color bush(int x, int y) {
    if (std::min(reach(x, y, {6, 13}, {6, 7}), reach(x, y, {11, 14}, {5, 5})) > 1) return transparent;
    return Color::hex((x * 5 + y * 3) % 7 == 0 ? 0x6cc452 : 0x3f9a4a);
}

Color pole(int x, int /*y*/) {
    return x / 2 == 1 ? Color::hex(0xfff6e8) : transparent;
}

Color flag(int x, int y) {
    return x > 3 && x < side - 2 * std::abs(y - 6) ? Color::hex(0xe8434f) : pole(x, y);
}

Picture coin(float half_width) {
    return [half_width](int x, int y) {
        const float out = reach(x, y, {8, 8}, {half_width, 5.5F});
        if (out > 1) return transparent;
        return Color::hex(out > 0.7F ? 0xd9921e : 0xffd84a);
    };
}

Picture cloud(int shift) {
    return [shift](int x, int y) {
        const float out = std::min(reach(x + shift, y, {16, 12}, {15, 4}), reach(x + shift, y, {14, 8}, {8, 6}));
        return out > 1 ? transparent : Color::hex(y > 12 ? 0xdcebf7 : 0xffffff);
    };
}

Picture fox(std::string_view knees, std::string_view feet) {
    return drawn({".....k....k...", ".....ok..ko...", ".....oooooo...", "....oooooooo..", "....oookooko..",
                  "....oookookow.", "....owwwwwwwwk", "ww...wwwwwww..", "woo..rrrrrr...", ".ooorroowwo...",
                  "..ooooowwwo...", "....oooowwo...", knees, feet});
}

Picture slime(float height) {
    return [height](int x, int y) {
        const float out = reach(x, y, {8, side}, {70 / (height + 1), height});
        if (out > 1) return transparent;
        if ((x == 5 || x == 9) && (y == 11 || y == 12)) return Color::hex(0x2b2033);
        return Color::hex(out > 0.82F ? 0x6d3fb0 : 0xb07ae8);
    };
}

}  // namespace

sheaf::Image paint_tiles() {
    const Picture flower = drawn({".w.", "wyw", ".w.", ".g.", "lg.", ".g."});
    return side_by_side(
        {turf, dirt, crate, spikes, coin(5), coin(3.5F), coin(1.5F), flag, pole, bush, flower, cloud(0), cloud(side)});
}

sheaf::SpriteSheet paint_sprites() {
    const std::vector<Picture> pictures{
        fox(".....o..o.....", ".....dd.dd...."),
        fox("....oo...oo...", "...dd.....dd.."),
        fox("......ooo.....", "......ddd....."),
        fox("...ddo...odd..", ".............."),
        slime(9),
        slime(11),
        drawn({".rrr.rrr.", "rwrrrrrrr", "rrrrrrrrr", "rrrrrrrrr", ".rrrrrrr.", "..rrrrr..", "...rrr...", "....r...."}),
    };
    sheaf::SpriteSheet sheet{.pages = {{side_by_side(pictures)}}};
    for (const char* name : {"stand0", "run0", "run1", "jump0", "slime0", "slime1", "heart"}) {
        const glm::ivec2 corner{side * std::ssize(sheet.frames), 0};
        sheet.frames.push_back({.name = name, .rect = {corner, {side, side}}, .size = {side, side}});
    }
    for (const char* name : {"stand", "run", "jump"}) sheet.animations[name] = sheet.sequence(name, 0.1);
    sheet.animations["slime"] = sheet.sequence("slime", 0.3);
    return sheet;
}

}  // namespace platformer
