sheaf_library(verify PUBLIC sheaf::gl PRIVATE fmt::fmt)
