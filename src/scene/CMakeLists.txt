sheaf_library(scene PUBLIC sheaf::glyphs sheaf::model PRIVATE fmt::fmt)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.glsl)
sheaf_embed(sheaf_scene scene_shaders ${shaders})
