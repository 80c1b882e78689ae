# Read by find_package(Sheaf). It defines sheaf::sheaf, and a target for each part, such as sheaf::canvas.
include(CMakeFindDependencyMacro)
find_dependency(glm)
include(${CMAKE_CURRENT_LIST_DIR}/sheaf-targets.cmake)
