pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

# Plain OpenGL with nothing of Sheaf in it, like the programs that `sheaf watch` is for.
sheaf_program(sheaf-planted PkgConfig::epoxy)
