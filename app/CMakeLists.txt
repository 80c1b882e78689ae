find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

sheaf_program(sheaf-command sheaf::subjects CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(sheaf-command PRIVATE SHEAF_VERSION="${PROJECT_VERSION}")
set_target_properties(sheaf-command PROPERTIES OUTPUT_NAME sheaf)
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O0) # CLI11 is slow to optimise, and runs once
target_link_options(sheaf-command PRIVATE LINKER:--warn-unresolved-symbols) # until canvas and scene are defined
