#pragma once

#include <cstdint>

#include <glm/vec4.hpp>

namespace sheaf {

/// An sRGB colour with straight alpha, as image editors and CSS give it.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    /// From 0xRRGGBB.
    static constexpr Color hex(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb)};
    }

    /// From a hue in radians, and a saturation and value from 0 to 1.
    static Color hsv(float hue, float saturation, float value);

    /// From linear light and alpha, clamped to 0 to 1.
    static Color from_linear(glm::vec4 linear);

    /// Linear light and alpha, from 0 to 1.
    glm::vec4 to_linear() const;

    constexpr Color with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }

    /// The bytes that a texture or target holds for this colour.
    constexpr Color premultiplied() const {
        const auto scale = [this](int channel) { return static_cast<std::uint8_t>((channel * a + 127) / 255); };
        return {scale(r), scale(g), scale(b), a};
    }

    /// Undoes `premultiplied`, as nearly as 8 bits allow.
    constexpr Color unpremultiplied() const {
        if (a == 0 || a == 255) return *this;
        const auto scale = [this](int channel) {
            return static_cast<std::uint8_t>(channel >= a ? 255 : (channel * 255 + a / 2) / a);
        };
        return {scale(r), scale(g), scale(b), a};
    }

    friend constexpr bool operator==(Color, Color) = default;
};

namespace colors {
inline constexpr Color transparent{0, 0, 0, 0};
inline constexpr Color black = Color::hex(0x000000);
inline constexpr Color gray = Color::hex(0x808080);
inline constexpr Color white = Color::hex(0xffffff);
inline constexpr Color red = Color::hex(0xff0000);
inline constexpr Color green = Color::hex(0x00ff00);
inline constexpr Color blue = Color::hex(0x0000ff);
inline constexpr Color yellow = Color::hex(0xffff00);
inline constexpr Color orange = Color::hex(0xffa500);
inline constexpr Color sky = Color::hex(0x87ceeb);
}  // namespace colors

}  // namespace sheaf
