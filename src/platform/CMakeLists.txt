pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
find_package(glfw3 3.3 REQUIRED)

sheaf_library(platform PUBLIC sheaf::gl PRIVATE PkgConfig::epoxy fmt::fmt glfw)
target_compile_definitions(sheaf_platform PRIVATE GLFW_INCLUDE_NONE)
