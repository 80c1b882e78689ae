pkg_check_modules(text_libraries REQUIRED IMPORTED_TARGET
    fontconfig freetype2 fribidi harfbuzz libunibreak libutf8proc)
find_file(SHEAF_BUILTIN_FONT DejaVuSans.ttf REQUIRED DOC "The font that is compiled into Sheaf"
    PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF)

sheaf_library(text PUBLIC sheaf::assets PRIVATE fmt::fmt PkgConfig::text_libraries)
sheaf_embed(sheaf_text builtin_font_files ${SHEAF_BUILTIN_FONT})
