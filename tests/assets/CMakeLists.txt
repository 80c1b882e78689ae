sheaf_tests(assets sheaf::assets fmt::fmt PkgConfig::image_codecs)
