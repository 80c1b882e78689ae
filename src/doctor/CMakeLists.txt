find_package(nlohmann_json REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

sheaf_library(doctor PUBLIC sheaf::profile PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${CSV_LIBRARY} Threads::Threads)
sheaf_embed(sheaf_doctor report_style ${CMAKE_CURRENT_SOURCE_DIR}/report.css)
