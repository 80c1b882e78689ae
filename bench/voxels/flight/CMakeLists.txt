sheaf_program(sheaf-bench-flight sheaf::voxel_view sheaf::platform fmt::fmt)
add_dependencies(sheaf-bench sheaf-bench-flight)
