#pragma once

#include <span>
#include <vector>

#include <sheaf/core/rect.hpp>

namespace sheaf::tilemap {

/// Finds which of many rectangles overlap another, without looking at those that are far from it.
class RectTree {
public:
    RectTree() = default;
    explicit RectTree(std::span<const Rect> rects);

    /// The indices of those that overlap `area`, in rising order. They last until the next call.
    std::span<const int> find(const Rect& area);

private:
    /// The middle node of a stretch is the root of that stretch, and the halves on either side are its branches.
    struct Branch {
        Rect rect;
        Rect around_all;
        int index = 0;
    };

    static void arrange(std::span<Branch> stretch);
    void search(std::span<const Branch> stretch, const Rect& area);

    std::vector<Branch> branches_;
    std::vector<int> found_;
};

}  // namespace sheaf::tilemap
