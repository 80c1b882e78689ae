sheaf_tests(voxel sheaf::voxel PkgConfig::highway PkgConfig::world_storage)
