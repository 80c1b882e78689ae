sheaf_workloads(2d sheaf::canvas)
