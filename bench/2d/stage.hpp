#pragma once

// The content of the 2D workloads, which every contender draws in its own way.

#include <functional>

#include <sheaf/core/rect.hpp>

#include "harness/workload.hpp"

namespace sheaf::bench {

/// A rectangle of one of the stage's images.
struct Picture {
    std::size_t image = 0;
    PixelRect rect{};
};

struct Item {
    /// Of its top left corner or, on a stage that turns, of its middle.
    glm::vec2 position{0};
    float turn = 0;
    /// On a stage with no pictures, the item is a square of this colour.
    Color color = colors::white;
    std::uint32_t picture = 0;
};

inline constexpr float quad_side = 8;

struct Stage {
    std::vector<Image> images{};
    std::vector<Picture> pictures{};
    /// Whether the images are filtered.
    bool smooth = true;
    bool turns = false;
    /// From back to front.
    std::vector<Item> items{};
    /// Sets the items to those of a frame.
    std::function<void(std::vector<Item>& items, int frame)> move{};

    void advance(int frame) { move(items, frame); }
};

Stage quads_stage(const Setup& setup);
Stage sprites_stage(const Setup& setup);
Stage textures_stage(const Setup& setup);
Stage layers_stage(const Setup& setup);

using MakeStage = Stage (*)(const Setup&);

/// A constant of this type adds a contender, made from the setup and a `MakeStage`, to the four workloads above.
template <typename Type>
struct AddStageContender {
    AddStageContender(const std::string& name, Needs needs) {
        const AddContender quads("quads", name, make<Type>(quads_stage), needs);
        const AddContender sprites("sprites", name, make<Type>(sprites_stage), needs);
        const AddContender textures("textures", name, make<Type>(textures_stage), needs);
        const AddContender layers("layers", name, make<Type>(layers_stage), needs);
    }
};

/// The content of `labels`: in each frame a tenth of them get a new string.
class Labels {
public:
    static constexpr int font_size = 11;

    struct Label {
        std::string text{};
        /// Of the top left of its line, on a whole pixel.
        glm::vec2 position{0};
        Color color{};
        /// Whether the text differs from that of the frame before.
        bool changed = true;
    };

    explicit Labels(const Setup& setup);

    void advance(int frame);
    const std::vector<Label>& all() const { return labels_; }

private:
    std::vector<Label> labels_;
    std::function<void(std::vector<Item>&, int)> move_;
    std::vector<Item> items_;
};

}  // namespace sheaf::bench
