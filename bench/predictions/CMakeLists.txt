sheaf_program(sheaf-predictions sheaf::doctor sheaf::watch fmt::fmt)
add_dependencies(sheaf-predictions sheaf-planted)
