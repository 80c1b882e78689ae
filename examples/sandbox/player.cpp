#include "player.hpp"

#include <algorithm>
#include <sstream>

#include <sheaf/core/error.hpp>
#include <sheaf/core/transform.hpp>

namespace sandbox {

Player Player::restored(const std::string& text) {
    Player player({0, 0, 0});
    std::istringstream in(text);
    in >> player.feet_.x >> player.feet_.y >> player.feet_.z >> player.gaze_.x >> player.gaze_.y;
    if (!in) throw sheaf::Error("the saved player cannot be read");
    return player;
}

std::string Player::saved() const {
    std::ostringstream out;
    out.precision(17);
    out << feet_.x << ' ' << feet_.y << ' ' << feet_.z << ' ' << gaze_.x << ' ' << gaze_.y;
    return out.str();
}

void Player::update(const sheaf::Input& input, const sheaf::VoxelWorld& world, sheaf::Block water, double seconds) {
    using sheaf::Key;
    gaze_ -= input.mouse_delta * 0.003F;
    gaze_.y = std::clamp(gaze_.y, -1.55F, 1.55F);

    const bool swims = world.get(sheaf::cell_of(feet_ + glm::dvec3(0, 0.4, 0))) == water;
    const bool jumps = input.down(Key::space);
    rise_ = swims ? glm::mix(rise_, jumps ? 7.0 : -1.5, 6 * seconds) : std::max(rise_ - 26 * seconds, -50.0);

    const glm::vec3 heading{input.axis(Key::a, Key::d), 0, input.axis(Key::w, Key::s)};
    const float speed = (input.down(Key::left_shift) ? 8 : 4.5F) / std::max(glm::length(heading), 1.0F);
    const glm::dvec3 velocity = glm::dvec3(sheaf::turn(gaze_.x) * heading * speed) + glm::dvec3(0, rise_, 0);

    const sheaf::Sweep step = world.sweep(body(), velocity * seconds);
    feet_ += step.motion;
    if (step.blocked.y) rise_ = rise_ < 0 && jumps ? 10 : 0;
}

sheaf::Camera Player::camera() const {
    return {.position = feet_ + glm::dvec3(0, 1.6, 0),
            .rotation = sheaf::turn(gaze_.x) * sheaf::turn(gaze_.y, {1, 0, 0}),
            .field_of_view = 1.2F};
}

bool Player::stands_in(glm::ivec3 cell) const {
    const sheaf::CellBox cells{sheaf::cell_of(body().min + 0.01), sheaf::cell_of(body().max - 0.01) + 1};
    return cells.contains(sheaf::CellBox::of(cell));
}

}  // namespace sandbox
