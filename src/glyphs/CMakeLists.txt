sheaf_library(glyphs PUBLIC sheaf::gl sheaf::text)
