#include "tilemap/rect_tree.hpp"

#include <algorithm>

#include "tilemap/extents.hpp"

namespace sheaf::tilemap {

RectTree::RectTree(std::span<const Rect> rects) {
    for (const Rect& rect : rects) branches_.push_back({rect, rect, static_cast<int>(branches_.size())});
    found_.reserve(rects.size());
    arrange(branches_);
}

std::span<const int> RectTree::find(const Rect& area) {
    found_.clear();
    search(branches_, area);
    std::ranges::sort(found_);
    return found_;
}

// NOLINTBEGIN(misc-no-recursion): each call halves the stretch
void RectTree::arrange(std::span<Branch> stretch) {
    if (stretch.empty()) return;
    Rect around = stretch.front().rect;
    for (const Branch& branch : stretch) around = around.joined(branch.rect);
    const int axis = around.size.x > around.size.y ? 0 : 1;
    const std::size_t middle = stretch.size() / 2;
    std::ranges::nth_element(stretch, stretch.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [axis](const Branch& branch) { return branch.rect.position[axis]; });
    stretch[middle].around_all = around;
    arrange(stretch.first(middle));
    arrange(stretch.subspan(middle + 1));
}

void RectTree::search(std::span<const Branch> stretch, const Rect& area) {
    const std::size_t middle = stretch.size() / 2;
    if (stretch.empty() || !overlap(stretch[middle].around_all, area)) return;
    if (overlap(stretch[middle].rect, area)) found_.push_back(stretch[middle].index);
    search(stretch.first(middle), area);
    search(stretch.subspan(middle + 1), area);
}
// NOLINTEND(misc-no-recursion)

}  // namespace sheaf::tilemap
