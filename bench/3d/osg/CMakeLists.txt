pkg_check_modules(osg QUIET IMPORTED_TARGET openscenegraph-osgViewer)
if(osg_FOUND)
    sheaf_workloads(osg PkgConfig::osg)
endif()
