pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
sheaf_tests(canvas sheaf::canvas sheaf::platform sheaf::verify PkgConfig::epoxy fmt::fmt)
