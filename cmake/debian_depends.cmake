# Run by cpack. dpkg-shlibdeps finds what the command links; this adds what a user's program needs.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

# Sheaf's headers include glm's, and libepoxy opens the OpenGL libraries at run time.
set(packages libglm-dev libegl1 libgl1 libopengl0)

foreach(file IN LISTS CPACK_SHEAF_SYSTEM_LIBRARIES)
    string(REGEX REPLACE "\\.so[.0-9]*$" ".so" file ${file}) # the name that the linker looks for
    execute_process(COMMAND dpkg-query --search ${file} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" owner ${owner})
    list(APPEND packages ${owner})
endforeach()

list(REMOVE_DUPLICATES packages)
list(SORT packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
