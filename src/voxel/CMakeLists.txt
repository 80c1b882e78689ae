pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)
pkg_check_modules(world_storage REQUIRED IMPORTED_TARGET GLOBAL sqlite3 libzstd)

sheaf_library(voxel PUBLIC sheaf::assets
    PRIVATE sheaf::profile fmt::fmt PkgConfig::highway PkgConfig::world_storage Threads::Threads)

# A fused multiply-add rounds differently, and would give some CPUs another world.
target_compile_options(sheaf_voxel PRIVATE -ffp-contract=off)

# The mesher needs vectors of 16 bytes even where they are emulated. The GCC fault for which Highway avoids emulating
# them is in multiplication, which the mesher's vectors never do.
target_compile_definitions(sheaf_voxel PRIVATE HWY_BROKEN_EMU128=0 HWY_DISABLED_TARGETS=HWY_SSSE3)

# These are written as plain loops for the compiler to vectorise.
set_source_files_properties(chunk.cpp meshing/greedy.cpp streaming/light.cpp terrain/noise.cpp terrain/terrain.cpp
    PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
