pkg_check_modules(image_codecs REQUIRED IMPORTED_TARGET GLOBAL libpng libjpeg libexif libwebp stb)

sheaf_library(assets PUBLIC sheaf::core PRIVATE fmt::fmt PkgConfig::image_codecs)
