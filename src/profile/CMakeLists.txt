sheaf_library(profile PUBLIC sheaf::core PRIVATE Threads::Threads)
