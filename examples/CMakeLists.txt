# Each file is a program: 01_window.cpp becomes bin/examples/01_window.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
add_custom_target(examples)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    sheaf_program(example-${name} sheaf::sheaf)
    set_target_properties(example-${name} PROPERTIES
        SOURCES ${source}
        OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/examples)
    add_dependencies(examples example-${name})
endforeach()

add_subdirectory(libnoise)
