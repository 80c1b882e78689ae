find_package(nlohmann_json REQUIRED)

sheaf_tests(doctor sheaf::doctor fmt::fmt nlohmann_json::nlohmann_json)
