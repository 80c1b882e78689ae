pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)

sheaf_library(watch INTERNAL PUBLIC sheaf::core PRIVATE sheaf::profile fmt::fmt PkgConfig::libelf)
target_compile_definitions(sheaf_watch PRIVATE SHEAF_WATCH_LAYER="../${layer_folder}/$<TARGET_FILE_NAME:sheaf-watch>")
add_dependencies(sheaf_watch sheaf-watch)
