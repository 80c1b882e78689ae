#include <glm/trigonometric.hpp>

#include <sheaf/core/color.hpp>

#include "support/matchers.hpp"

namespace sheaf::testing {
namespace {

TEST(Color, SurvivesLinearLight) {
    EXPECT_NEAR(colors::gray.to_linear().r, 0.2159, 1e-4);
    for (int value = 0; value < 256; ++value) {
        const Color color = Color::hex(value * 0x010101).with_alpha(static_cast<std::uint8_t>(value));
        EXPECT_EQ(Color::from_linear(color.to_linear()), color);
    }
}

TEST(Color, FollowsTheHueCircle) {
    EXPECT_EQ(Color::hsv(0, 1, 1), colors::red);
    EXPECT_EQ(Color::hsv(glm::radians(60.0F), 1, 1), colors::yellow);
    EXPECT_EQ(Color::hsv(glm::radians(-120.0F), 1, 1), colors::blue);
    EXPECT_EQ(Color::hsv(2, 0, 1), colors::white);
}

TEST(Color, IsPremultipliedAndBack) {
    EXPECT_EQ((Color{255, 100, 0, 128}.premultiplied()), (Color{128, 50, 0, 128}));
    EXPECT_EQ((Color{128, 50, 0, 128}.unpremultiplied()), (Color{255, 100, 0, 128}));
}

}  // namespace
}  // namespace sheaf::testing
