# The same place beside bin/ in the build tree and when installed.
set(layer_folder lib/sheaf)

add_subdirectory(layer)
add_subdirectory(launcher)
