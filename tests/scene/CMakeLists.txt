sheaf_tests(scene sheaf::scene sheaf::platform sheaf::verify)
target_include_directories(scene-tests PRIVATE ${PROJECT_BINARY_DIR}/src/scene) # for its embedded shaders
