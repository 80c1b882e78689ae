pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
sheaf_tests(gl sheaf::canvas sheaf::platform sheaf::scene sheaf::verify PkgConfig::epoxy)
