sheaf_tests(verify sheaf::verify sheaf::platform sheaf::scene)
