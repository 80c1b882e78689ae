sheaf_workloads(3d sheaf::sheaf)
target_link_options(sheaf-bench PRIVATE LINKER:--warn-unresolved-symbols) # until scene is defined
