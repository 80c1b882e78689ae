find_package(meshoptimizer REQUIRED)
sheaf_tests(model sheaf::model fmt::fmt meshoptimizer::meshoptimizer PkgConfig::sheaf_gltf)
