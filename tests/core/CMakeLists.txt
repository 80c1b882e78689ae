sheaf_tests(core sheaf::core)
