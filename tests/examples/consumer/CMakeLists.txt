# A user's project. The test puts the README's program beside it as hello.cpp.
cmake_minimum_required(VERSION 3.25)
project(Consumer CXX)
find_package(Sheaf 0.1 REQUIRED)

add_executable(hello hello.cpp)
target_link_libraries(hello PRIVATE sheaf::sheaf)

# Without --no-as-needed the linker would hide a library that is named and not used.
add_executable(guest guest.cpp)
target_link_libraries(guest PRIVATE -Wl,--no-as-needed sheaf::canvas)
