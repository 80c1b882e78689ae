sheaf_tests(voxel_view sheaf::voxel_view sheaf::platform sheaf::verify)
