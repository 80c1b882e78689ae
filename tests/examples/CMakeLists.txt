if(NOT TARGET examples OR NOT SHEAF_INSTALL)
    return()
endif()

find_package(X11 REQUIRED)
sheaf_tests(examples sheaf::voxel X11::X11)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set_target_properties(examples-tests PROPERTIES SOURCES "${sources};../platform/screen.cpp")
target_compile_definitions(examples-tests PRIVATE
    SHEAF_SOURCE="${PROJECT_SOURCE_DIR}"
    SHEAF_BUILD="${PROJECT_BINARY_DIR}"
    SHEAF_CMAKE="${CMAKE_COMMAND}"
    SHEAF_COMPILER="${CMAKE_CXX_COMPILER}"
    SHEAF_COMPILER_FLAGS="${CMAKE_CXX_FLAGS}")
add_dependencies(examples-tests examples installed)
