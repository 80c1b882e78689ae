sheaf_workloads(profile sheaf::profile)
