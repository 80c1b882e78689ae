sheaf_tests(watch sheaf::doctor)
target_compile_definitions(watch-tests PRIVATE
    SHEAF_COMMAND="$<TARGET_FILE:sheaf-command>"
    SHEAF_LAYER="$<TARGET_FILE:sheaf-watch>"
    SHEAF_PLANTED="$<TARGET_FILE:sheaf-planted>"
    WATCH_GUEST="$<TARGET_FILE:watch-guest>")
add_dependencies(watch-tests sheaf-command sheaf-planted watch-guest)
