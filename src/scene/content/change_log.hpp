#pragma once

#include <algorithm>
#include <array>

#include "scene/content/affine.hpp"

namespace sheaf::scene {

/// Where the scene's shadows have lately changed, so that each view can tell which of its maps still hold.
class ChangeLog {
public:
    /// A moment in the log.
    using Mark = std::uint64_t;

    void add(const WorldBox& box) {
        if (!box.empty()) boxes_[now_++ % boxes_.size()] = box;
    }

    Mark now() const { return now_; }

    /// Whether `matters` holds for a change since `mark`, or there were too many to remember.
    template <typename Predicate>
    bool any_since(Mark mark, Predicate matters) const {
        if (now_ - mark > boxes_.size()) return true;
        for (; mark < now_; ++mark) {
            if (matters(boxes_[mark % boxes_.size()])) return true;
        }
        return false;
    }

private:
    std::array<WorldBox, 1024> boxes_;
    Mark now_ = 0;
};

}  // namespace sheaf::scene
