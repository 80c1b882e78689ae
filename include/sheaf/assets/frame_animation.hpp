#pragma once

#include <vector>

namespace sheaf {

/// Frames that are shown one after another. It holds no clock, so any number of things can play it.
struct FrameAnimation {
    struct Step {
        /// A frame of a sprite sheet, or a tile of a tile set.
        int frame = 0;
        double duration_s = 0.1;

        friend bool operator==(const Step&, const Step&) = default;
    };

    std::vector<Step> steps{};
    /// If not, it stays on its last frame.
    bool loops = true;

    /// Of one run through the steps.
    double duration_s() const;

    /// The frame that shows `time_s` after the start. Throws `Error` if there are no steps.
    int frame_at(double time_s) const;
};

}  // namespace sheaf
