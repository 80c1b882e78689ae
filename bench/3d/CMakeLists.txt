sheaf_workloads(3d sheaf::scene sheaf::subjects)
