sheaf_example(platformer sheaf::tilemap sheaf::platform)

# The level and its tiles lie side by side in the build tree, where Tiled can open them too.
configure_file(level.tmx level.tmx COPYONLY)
add_custom_command(TARGET example-platformer POST_BUILD COMMAND example-platformer --paint tiles.png)
target_compile_definitions(example-platformer PRIVATE PLATFORMER_LEVEL="${CMAKE_CURRENT_BINARY_DIR}/level.tmx")
