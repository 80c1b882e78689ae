#pragma once

#include <glm/vec2.hpp>

#include <sheaf/profile/zone.hpp>

namespace sheaf::gl {

class Context;

/// Names the GL work of the enclosing block for debuggers, and times it on the GPU. Passes do not nest.
class Pass {
public:
    /// `size` is that of what the pass draws into.
    Pass(Context& context, Label name, glm::ivec2 size = {0, 0});
    ~Pass();
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;

    /// Tells the profiler that the pass draws one more shadow map, which spans `range_m`.
    void count_shadow_map(double range_m) const;

private:
    Context& context_;
};

}  // namespace sheaf::gl
