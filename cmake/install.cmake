# What is installed: the static libraries and their headers, a CMake package, pkg-config files, the command and the docs.
#
# An installed part names the system libraries that it needs as plain linker flags. So a program needs only those of
# the parts that it links, and no package of theirs has to be found again.

# Sets `result` to the library files behind any imported targets and paths.
function(sheaf_library_files result)
    set(files "")
    foreach(item IN LISTS ARGN)
        if(IS_ABSOLUTE ${item})
            list(APPEND files ${item})
        elseif(TARGET ${item} AND NOT item MATCHES "^sheaf::")
            get_target_property(type ${item} TYPE)
            if(type STREQUAL "INTERFACE_LIBRARY")
                get_property(behind TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
            else()
                get_property(behind TARGET ${item} PROPERTY LOCATION)
            endif()
            sheaf_library_files(more ${behind})
            list(APPEND files ${more})
        endif()
    endforeach()
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# Sets `result` to the -L and -l flags that link the files.
function(sheaf_linker_flags result)
    set(flags "")
    foreach(file IN LISTS ARGN)
        cmake_path(GET file PARENT_PATH folder)
        if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
            list(APPEND flags -L${folder})
        endif()
        string(REGEX REPLACE ".*/lib([^/]+)\\.(a|so[.0-9]*)$" "-l\\1" flag ${file})
        list(APPEND flags ${flag})
    endforeach()
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

# Installs `name`.pc, which works wherever its prefix is moved to.
function(sheaf_install_pkg_config name requires libraries)
    list(JOIN requires " " requires)
    list(JOIN libraries " " libraries)
    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sheaf.pc.in ${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# sheaf_install_part(canvas libraries...) installs sheaf::canvas and sheaf-canvas.pc.
function(sheaf_install_part name)
    set(parts ${ARGN})
    list(FILTER parts INCLUDE REGEX "^sheaf::")
    sheaf_library_files(files ${ARGN})
    sheaf_linker_flags(flags ${files})
    foreach(item IN LISTS parts flags)
        target_link_libraries(sheaf_${name} INTERFACE $<INSTALL_INTERFACE:${item}>)
    endforeach()
    set_target_properties(sheaf_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS sheaf_${name} EXPORT sheaf INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

    list(TRANSFORM parts REPLACE "::" "-")
    sheaf_install_pkg_config(sheaf-${name} "${parts}" "-lsheaf_${name};${flags}")
    set_property(GLOBAL APPEND PROPERTY SHEAF_INSTALLED_PARTS sheaf_${name})
    set_property(GLOBAL APPEND PROPERTY SHEAF_SYSTEM_LIBRARIES ${files})
endfunction()

# Installs the rest, and defines `installed`, a target that builds all that is installed and nothing else.
function(sheaf_install_package)
    include(CMakePackageConfigHelpers)
    set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sheaf)
    write_basic_package_version_file(sheaf-config-version.cmake COMPATIBILITY SameMinorVersion)
    install(TARGETS sheaf EXPORT sheaf)
    install(EXPORT sheaf NAMESPACE sheaf:: FILE sheaf-targets.cmake DESTINATION ${package_folder})
    install(FILES cmake/sheaf-config.cmake ${PROJECT_BINARY_DIR}/sheaf-config-version.cmake
        DESTINATION ${package_folder})
    install(DIRECTORY include/sheaf TYPE INCLUDE PATTERN watch EXCLUDE)

    get_property(parts GLOBAL PROPERTY SHEAF_INSTALLED_PARTS)
    list(TRANSFORM parts REPLACE "^sheaf_" "sheaf-" OUTPUT_VARIABLE modules)
    sheaf_install_pkg_config(sheaf "${modules}" "")

    set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/sheaf)
    install(DIRECTORY docs examples licenses DESTINATION ${doc_folder})
    install(FILES README.md DESTINATION ${doc_folder} OPTIONAL)
    install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/reference DESTINATION ${doc_folder} OPTIONAL)

    if(SHEAF_BUILD_PROGRAMS)
        install(TARGETS sheaf-command)
        list(APPEND parts sheaf-command)
    endif()
    add_custom_target(installed)
    add_dependencies(installed ${parts})
endfunction()

if(SHEAF_INSTALL)
    include(GNUInstallDirs)
endif()
