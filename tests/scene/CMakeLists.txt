pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
sheaf_tests(scene sheaf::scene sheaf::platform sheaf::verify PkgConfig::epoxy)
target_include_directories(scene-tests PRIVATE ${PROJECT_BINARY_DIR}/src/scene) # for its embedded shaders
