find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

sheaf_program(sheaf-command sheaf::subjects sheaf::watch CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::imgui)
target_include_directories(sheaf-command PRIVATE .)
target_compile_definitions(sheaf-command PRIVATE SHEAF_VERSION="${PROJECT_VERSION}")
set_target_properties(sheaf-command PROPERTIES OUTPUT_NAME sheaf)
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O0) # CLI11 is slow to optimise, and runs once
