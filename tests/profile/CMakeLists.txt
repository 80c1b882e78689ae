find_package(nlohmann_json REQUIRED)

sheaf_tests(profile sheaf::profile nlohmann_json::nlohmann_json)
