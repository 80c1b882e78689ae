#pragma once

#include <random>
#include <vector>

#include <sheaf/canvas/canvas.hpp>

namespace platformer {

/// Specks that fly, fall and fade.
class Particles {
public:
    void burst(glm::vec2 place, int count, float speed, sheaf::Color color) {
        std::normal_distribution<float> spread(0, speed / 2);
        for (int i = 0; i < count; ++i) specks_.push_back({place, {spread(random_), spread(random_) - speed}, color});
    }

    void step(float seconds) {
        for (Speck& speck : specks_) {
            speck.velocity.y += 300 * seconds;
            speck.place += speck.velocity * seconds;
            speck.life -= 1.6F * seconds;
        }
        std::erase_if(specks_, [](const Speck& speck) { return speck.life <= 0; });
    }

    void draw(sheaf::Canvas& canvas) const {
        for (const Speck& speck : specks_) {
            canvas.quad(speck.place, {2, 2}, speck.color.with_alpha(static_cast<std::uint8_t>(255 * speck.life)));
        }
    }

private:
    struct Speck {
        glm::vec2 place;
        glm::vec2 velocity;
        sheaf::Color color;
        float life = 1;
    };

    std::vector<Speck> specks_;
    std::minstd_rand random_;
};

}  // namespace platformer
