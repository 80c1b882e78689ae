#include "subjects/quads.hpp"

#include <numbers>

#include <glm/geometric.hpp>

#include "subjects/dice.hpp"
#include "subjects/flat_subject.hpp"

namespace sheaf::subjects {
namespace {

class Quads final : public FlatSubject {
public:
    Quads(const Device& device, const SubjectOptions& options) : FlatSubject(device) {
        // Each is a golden angle on from the one before, as a sunflower's seeds are, so they lie evenly.
        constexpr double golden_angle = 2.399963229728653;
        const int count = options.count.value_or(10'000);
        Dice dice(options.seed);
        const float hue = dice.between(0.0F, 7.0F);
        for (int i = 0; i < count; ++i) {
            const float reach = std::sqrt((static_cast<float>(i) + 0.5F) / static_cast<float>(count));
            const auto angle = static_cast<float>(std::fmod(golden_angle * i, 2 * std::numbers::pi));
            seeds_.push_back({reach, angle,
                              Color::hsv(hue + 5 * reach + dice.between(0.0F, 0.5F), 0.65F, dice.between(0.8F, 1.0F))});
        }
    }

private:
    struct Seed {
        float reach;  ///< from 0 in the middle to 1 at the rim
        float angle;
        Color color;
    };

    void paint(Canvas& canvas, const Target& target, int frame) override {
        const auto time = static_cast<float>(seconds_at(frame));
        const glm::vec2 middle = target.logical_size() / 2.0F;
        const float radius = glm::length(middle);
        const float side = radius / std::sqrt(static_cast<float>(seeds_.size()) + 1);
        for (const auto& [reach, start_angle, color] : seeds_) {
            const float angle = start_angle + time / 10;
            const float wave = std::sin(18 * reach + 3 * start_angle - 2 * time);
            canvas.quad(middle + radius * reach * glm::vec2(std::cos(angle), std::sin(angle)),
                        glm::vec2(side * (1.05F + 0.45F * wave)), color, {.turn = angle + wave, .origin = centered});
        }
    }

    std::vector<Seed> seeds_;
};

}  // namespace

std::unique_ptr<Subject> open_quads(const Device& device, const SubjectOptions& options) {
    return std::make_unique<Quads>(device, options);
}

}  // namespace sheaf::subjects
