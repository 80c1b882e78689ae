sheaf_workloads(voxels sheaf::voxel)
