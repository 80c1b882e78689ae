pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
sheaf_tests(gl sheaf::platform PkgConfig::epoxy)
