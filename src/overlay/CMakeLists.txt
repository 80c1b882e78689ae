sheaf_library(overlay PUBLIC sheaf::canvas PRIVATE sheaf::doctor fmt::fmt)
