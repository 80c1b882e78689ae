#include <cmath>

#include <sheaf/assets/frame_animation.hpp>
#include <sheaf/core/error.hpp>

namespace sheaf {

double FrameAnimation::duration_s() const {
    double total = 0;
    for (const Step& step : steps) total += step.duration_s;
    return total;
}

int FrameAnimation::frame_at(double time_s) const {
    if (steps.empty()) throw Error("the animation has no frames");
    const double total = duration_s();
    if (!(total > 0)) return steps.front().frame;
    // Without this, rounding would leave a time such as 0.3 just short of the step that starts there.
    constexpr double nudge_s = 1e-7;
    double left = time_s + nudge_s;
    if (loops) left -= std::floor(left / total) * total;
    for (const Step& step : steps) {
        left -= step.duration_s;
        if (left < 0) return step.frame;
    }
    return steps.back().frame;
}

}  // namespace sheaf
