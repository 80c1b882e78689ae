sheaf_library(assets PUBLIC sheaf::core PRIVATE fmt::fmt)
