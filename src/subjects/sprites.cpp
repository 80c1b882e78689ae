#include "subjects/sprites.hpp"

#include <numbers>

#include <fmt/core.h>
#include <glm/glm.hpp>

#include "subjects/dice.hpp"
#include "subjects/flat_subject.hpp"

namespace sheaf::subjects {
namespace {

constexpr int gem_kinds = 64;

/// A cut stone seen from above: a flat top within a ring of facets, lit from the top left.
Image cut_gem(int sides, float hue) {
    constexpr int size = 32;
    constexpr float radius = size / 2.0F - 1;
    const float sector = 2 * std::numbers::pi_v<float> / static_cast<float>(sides);
    Image image = Image::filled({size, size}, {});
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const glm::vec2 point = glm::vec2(x, y) - (size - 1) / 2.0F;
            const float facing = std::round(std::atan2(point.y, point.x) / sector) * sector;
            const glm::vec2 normal{std::cos(facing), std::sin(facing)};
            const float inside = radius * std::cos(sector / 2) - glm::dot(point, normal);
            const float light =
                glm::mix(0.55F - 0.3F * (normal.x + normal.y), 0.8F, glm::smoothstep(4.0F, 5.0F, inside));
            const auto alpha = static_cast<std::uint8_t>(255 * std::clamp(inside + 0.5F, 0.0F, 1.0F));
            image.at(x, y) = Color::hsv(hue, 1 - 0.55F * light, 0.3F + 0.7F * light).with_alpha(alpha);
        }
    }
    return image;
}

class Sprites final : public FlatSubject {
public:
    Sprites(const Device& device, const SubjectOptions& options) : FlatSubject(device) {
        for (int kind = 0; kind < gem_kinds; ++kind) {
            textures_.push_back(device.load(cut_gem(3 + kind % 5, static_cast<float>(kind) / 10)));
        }
        Dice dice(options.seed);
        for (int i = 0; i < options.count.value_or(10'000); ++i) {
            // Neighbouring kinds keep to one band, so the colours flow across the picture.
            const int kind = dice.between(0, gem_kinds - 1);
            const float band = (static_cast<float>(kind) + dice.between(-3.0F, 3.0F)) / gem_kinds;
            const float nearness =
                std::pow(static_cast<float>(i) / static_cast<float>(options.count.value_or(10'000)), 4.0F);
            gems_.push_back({textures_[kind],
                             {dice.between(0.0F, 1.0F), band},
                             0.3F + 0.7F * nearness,
                             dice.between(-2.0F, 2.0F),
                             i % 100 == 99 && nearness > 0.5F ? fmt::format("Gem {}", i + 1) : ""});
        }
    }

    ~Sprites() override {
        for (const Texture texture : textures_) canvas().device().unload(texture);
    }

private:
    struct Gem {
        Texture texture;
        glm::vec2 start;  ///< as a share of the target
        float scale;
        float spin;
        std::string label;
    };

    void paint(Canvas& canvas, const Target& target, int frame) override {
        const auto time = static_cast<float>(seconds_at(frame));
        for (const Gem& gem : gems_) {
            const float x = glm::fract(gem.start.x + time * gem.scale / 20) * 1.1F - 0.05F;
            const glm::vec2 position =
                glm::vec2(x, gem.start.y + 0.06F * std::sin(7 * x + time)) * target.logical_size();
            const auto shade = static_cast<std::uint8_t>(std::min(60 + 300 * gem.scale, 255.0F));
            canvas.sprite(gem.texture, position,
                          {.scale = glm::vec2(gem.scale),
                           .turn = gem.spin * (time + 3),
                           .origin = centered,
                           .tint = {shade, shade, shade}});
            if (!gem.label.empty()) point_out(canvas, position, gem.label);
        }
    }

    static void point_out(Canvas& canvas, glm::vec2 position, std::string_view label) {
        const TextStyle style{.size = 13, .origin = centered};
        const glm::vec2 middle = position + glm::vec2(0, -44);
        const glm::vec2 size = canvas.measure(label, style) + glm::vec2(18, 8);
        canvas.circle(position, 18, {.outline = 2});
        canvas.line(position - glm::vec2(0, 18), middle, {.width = 2});
        canvas.rect({middle - size / 2.0F, size}, {.fill = Color::hex(0x14161f), .radius = 8, .outline = 1.5F});
        canvas.text(label, middle, style);
    }

    std::vector<Texture> textures_;
    std::vector<Gem> gems_;
};

}  // namespace

std::unique_ptr<Subject> open_sprites(const Device& device, const SubjectOptions& options) {
    return std::make_unique<Sprites>(device, options);
}

}  // namespace sheaf::subjects
