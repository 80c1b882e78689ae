sheaf_library(tilemap PUBLIC sheaf::canvas PRIVATE fmt::fmt)
