pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
sheaf_library(platform PUBLIC sheaf::gl PRIVATE PkgConfig::epoxy fmt::fmt)
