#include "subjects/cubes.hpp"

#include "subjects/dice.hpp"
#include "subjects/scene_subject.hpp"

namespace sheaf::subjects {
namespace {

class Cubes final : public SceneSubject {
public:
    Cubes(const Device& device, const SubjectOptions& options)
        : SceneSubject(device, options),
          radius_(2.2F * std::cbrt(static_cast<float>(options.count.value_or(100'000)) + 8)) {
        scene().sky().background = Color::hex(0x20242e);
        scene().sun().intensity = 3.2F;
        view().settings.shadows = {.cascades = 1, .size = 2048, .range = 3.5F * radius_};

        Dice dice(options.seed);
        const auto any_turn = [&] { return dice.between(0.0F, glm::two_pi<float>()); };
        const auto any_size = [&] { return dice.between(0.6F, 2.2F); };
        for (int i = 0; i < options.count.value_or(100'000); ++i) {
            const float around = any_turn();
            const float from_core = 0.3F * std::sqrt(dice.between(0.0F, 1.0F));
            const glm::vec3 across = turn(any_turn(), {0, 0, 1}) * glm::vec3(from_core, 0, 0);
            const glm::vec3 position = turn(around) * (across + glm::vec3(1, 0, 0)) * radius_;
            const glm::quat tilt = turn(any_turn(), {1, 0, 0});
            scene().add(scene().cube(), {position, turn(any_turn()) * tilt, {any_size(), any_size(), any_size()}},
                        {.color = Color::hsv(around + dice.between(0.0F, 0.5F), dice.between(0.45F, 0.8F), 0.95F)});
        }
    }

    std::optional<Bounds> focus() const override { return Bounds{glm::dvec3(-radius_), glm::dvec3(radius_)}; }

private:
    Camera camera_at(int frame, float /*aspect*/) const override {
        const glm::vec3 eye = turn(0.15F * static_cast<float>(seconds_at(frame))) * glm::vec3(0, 1.25F, 1.95F);
        return Camera::look_at(eye * radius_, {0, -0.3F * radius_, 0});
    }

    float radius_;
};

}  // namespace

std::unique_ptr<Subject> open_cubes(const Device& device, const SubjectOptions& options) {
    return std::make_unique<Cubes>(device, options);
}

}  // namespace sheaf::subjects
