sheaf_library(canvas PUBLIC sheaf::gl sheaf::glyphs PRIVATE fmt::fmt)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
sheaf_embed(sheaf_canvas canvas_shaders ${shaders})
