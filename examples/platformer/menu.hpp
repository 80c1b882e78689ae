#pragma once

#include <functional>
#include <string>
#include <vector>

#include <sheaf/canvas/canvas.hpp>
#include <sheaf/platform/input.hpp>

namespace platformer {

struct Menu {
    struct Item {
        std::string label;
        std::function<void()> choose;
    };

    std::string title;
    std::vector<Item> items;
    std::size_t selected = 0;

    /// Moves the selection, and returns the item that was chosen this frame, if any.
    std::optional<Item> update(const sheaf::Input& input);
    void draw(sheaf::Canvas& canvas, const sheaf::Target& target) const;
};

}  // namespace platformer
