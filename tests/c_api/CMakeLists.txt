set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# What every binding is compared with. It needs no test library.
add_executable(expected_replays EXCLUDE_FROM_ALL expected/main.cpp expected/expected_replay.cpp)
cardtree_configure(expected_replays)
target_link_libraries(expected_replays PRIVATE cardtree_view)
