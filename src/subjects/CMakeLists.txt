sheaf_library(subjects INTERNAL PUBLIC sheaf::sheaf fmt::fmt)
target_include_directories(sheaf_subjects INTERFACE ${PROJECT_SOURCE_DIR}/src)
