pkg_check_modules(raqm REQUIRED IMPORTED_TARGET raqm)

sheaf_tests(text sheaf::text fmt::fmt PkgConfig::raqm)
target_compile_definitions(text-tests PRIVATE SHEAF_BUILTIN_FONT="${SHEAF_BUILTIN_FONT}")
