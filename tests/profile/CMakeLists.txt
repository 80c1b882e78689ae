sheaf_tests(profile sheaf::profile)
