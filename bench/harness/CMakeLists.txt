find_package(nlohmann_json REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

add_library(sheaf_bench_harness STATIC)
sheaf_configure_target(sheaf_bench_harness)
target_include_directories(sheaf_bench_harness PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(sheaf_bench_harness
    PUBLIC sheaf::platform fmt::fmt
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::epoxy)
