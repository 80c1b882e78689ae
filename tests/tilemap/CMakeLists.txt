sheaf_tests(tilemap sheaf::tilemap sheaf::platform sheaf::verify)
