if(TARGET sheaf-command)
    add_subdirectory(guest)
    add_subdirectory(suite)
endif()
