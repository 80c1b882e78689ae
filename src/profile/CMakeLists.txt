find_package(nlohmann_json REQUIRED)

sheaf_library(profile PUBLIC sheaf::core PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
