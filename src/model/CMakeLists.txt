find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(sheaf_gltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf draco)

sheaf_library(model
    PUBLIC sheaf::assets
    PRIVATE fmt::fmt meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::sheaf_gltf Threads::Threads)
