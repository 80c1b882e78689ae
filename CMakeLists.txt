cmake_minimum_required(VERSION 3.25)
project(Sheaf VERSION 0.1.0 LANGUAGES CXX)

option(SHEAF_BUILD_PROGRAMS "Build the sheaf command, the examples and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SHEAF_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)

add_library(sheaf INTERFACE)
add_library(sheaf::sheaf ALIAS sheaf)

file(GLOB sheaf_parts RELATIVE ${PROJECT_SOURCE_DIR}/src CONFIGURE_DEPENDS src/*/CMakeLists.txt)
list(TRANSFORM sheaf_parts REPLACE "/.*" "")
foreach(part IN LISTS sheaf_parts)
    add_subdirectory(src/${part})
endforeach()

if(SHEAF_BUILD_PROGRAMS)
    add_subdirectory(app)
    add_subdirectory(bench)
    add_subdirectory(examples)
endif()

if(SHEAF_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
