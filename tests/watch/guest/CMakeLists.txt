find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX)
find_package(X11 REQUIRED)

sheaf_program(watch-guest OpenGL::OpenGL OpenGL::GLX X11::X11 Threads::Threads ${CMAKE_DL_LIBS})
