#include "hotbar.hpp"

namespace sandbox {

Hotbar::Hotbar(const sheaf::Device& device, const sheaf::BlockTypes& types, const std::vector<sheaf::Block>& blocks) {
    for (const sheaf::Block block : blocks) {
        const sheaf::BlockType& type = types[block];
        const auto& side = type.textures[static_cast<std::size_t>(sheaf::BlockFace::south)];
        const sheaf::Image icon = side ? *side : sheaf::Image::filled({1, 1}, sheaf::colors::white);
        slots_.push_back({block, type.name, device.load(icon, {.filter = sheaf::Filter::nearest}), type.color});
    }
}

void Hotbar::update(const sheaf::Input& input) {
    const int count = static_cast<int>(slots_.size());
    chosen_ = (chosen_ + count - static_cast<int>(glm::sign(input.wheel.y))) % count;
    for (int i = 0; i < count; ++i) {
        if (input.pressed(static_cast<sheaf::Key>('1' + i))) chosen_ = i;
    }
}

void Hotbar::draw(sheaf::Canvas& canvas, glm::vec2 screen) const {
    constexpr float pitch = 48;
    glm::vec2 corner{(screen.x - pitch * static_cast<float>(slots_.size())) / 2, screen.y - pitch - 8};
    canvas.text(slots_[chosen_].name, {screen.x / 2, corner.y - 14}, {.origin = sheaf::centered, .outline = 1.5F});
    for (const Slot& slot : slots_) {
        const float outline = slot.block == chosen() ? 2.5F : 0;
        canvas.rect({corner, {44, 44}},
                    {.fill = sheaf::colors::black.with_alpha(140), .radius = 6, .outline = outline});
        canvas.sprite(slot.icon, corner + 6.0F, {.size = {{32, 32}}, .tint = slot.tint});
        corner.x += pitch;
    }
}

}  // namespace sandbox
