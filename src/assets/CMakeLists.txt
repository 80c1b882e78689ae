find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(image_codecs REQUIRED IMPORTED_TARGET GLOBAL libpng libjpeg libexif libwebp stb)

sheaf_library(assets
    PUBLIC sheaf::core
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::image_codecs)
