#include "gl/pass.hpp"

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

}  // namespace sheaf::gl
