sheaf_example(sandbox sheaf::voxel_view sheaf::canvas sheaf::platform)
