sheaf_library(voxel_view PUBLIC sheaf::scene sheaf::voxel PRIVATE fmt::fmt)
file(GLOB shaders CONFIGURE_DEPENDS *.glsl)
sheaf_embed(sheaf_voxel_view voxel_shaders ${shaders})
