sheaf_workloads(voxels sheaf::voxel_view)
