#include "gl/pass.hpp"

#include <algorithm>

#include "gl/call.hpp"
#include "gl/context.hpp"

namespace sheaf::gl {

Pass::Pass(Context& context, Label name, glm::ivec2 size) : context_(context) {
    call(glPushDebugGroup, GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name.text);
    context.frames().begin_pass(name, size);
}

Pass::~Pass() {
    context_.frames().end_pass();
    call(glPopDebugGroup);
}

void Pass::count_shadow_map(double range_m) const {
    PassTime& pass = context_.frames().profile().passes.back();
    if (pass.range_m > 0) ++pass.layers;
    pass.range_m = std::max(pass.range_m, range_m);
}

}  // namespace sheaf::gl
