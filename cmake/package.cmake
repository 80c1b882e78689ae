# Settings for cpack, which makes a .deb and a .tar.gz of what is installed.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME sheaf)
set(CPACK_PACKAGE_CONTACT "The Sheaf authors")
set(CPACK_PACKAGE_DESCRIPTION "Static C++20 libraries, their headers and manual, and the sheaf command.")
set(CPACK_PACKAGE_FILE_NAME sheaf-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, cmake, libgl1-mesa-dri")
get_property(CPACK_SHEAF_SYSTEM_LIBRARIES GLOBAL PROPERTY SHEAF_SYSTEM_LIBRARIES)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/debian_depends.cmake)

include(CPack)
