pkg_check_modules(sdl2 QUIET IMPORTED_TARGET sdl2)
if(sdl2_FOUND)
    sheaf_workloads(sdl2 PkgConfig::sdl2)
endif()
