find_library(noise_library noise)
if(noise_library)
    sheaf_program(example-libnoise sheaf::sheaf ${noise_library})
    set_target_properties(example-libnoise PROPERTIES
        OUTPUT_NAME libnoise
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/examples)
    add_dependencies(examples example-libnoise)
endif()
