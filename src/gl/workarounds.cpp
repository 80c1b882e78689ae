#include "gl/workarounds.hpp"

#include "gl/call.hpp"

namespace sheaf::gl {

Workarounds::Workarounds(const DeviceInfo& info)
    : flush_after_timestamp(info.software),
      frames_per_timing(info.software ? 8 : 1),
      unbind_parameter_buffer(epoxy_has_gl_extension("GL_ARB_indirect_parameters")) {}

}  // namespace sheaf::gl
