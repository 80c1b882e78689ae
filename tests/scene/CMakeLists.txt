sheaf_tests(scene sheaf::scene sheaf::platform sheaf::verify)
