sheaf_library(core PUBLIC glm::glm PRIVATE fmt::fmt)
