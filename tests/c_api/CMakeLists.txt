set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# What every binding is compared with. It needs no test library.
add_executable(expected_replays EXCLUDE_FROM_ALL expected/main.cpp expected/expected_replay.cpp)
cardtree_configure(expected_replays)
target_link_libraries(expected_replays PRIVATE cardtree_view)

if(NOT CARDTREE_TESTS)
  return()
endif()
find_package(GTest REQUIRED)

# A program of each earlier version of the API, built as it was then, and with today's header.
file(GLOB versions RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/frozen CONFIGURE_DEPENDS frozen/*)
set(frozen_programs "")
foreach(version IN LISTS versions)
  foreach(header frozen current)
    set(name c_api_${version}_${header}_header)
    add_executable(${name} frozen/${version}/program.c)
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic)
    target_link_libraries(${name} PRIVATE cardtree_c)
    add_test(NAME ${name} COMMAND ${name} ${PROJECT_SOURCE_DIR}/data)
    list(APPEND frozen_programs ${name})
  endforeach()
  target_include_directories(c_api_${version}_frozen_header BEFORE PRIVATE frozen/${version})
endforeach()

# The shared library is tested as a host uses it. The C++ libraries give what it is compared with.
file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(test_c_api ${files} expected/expected_replay.cpp)
cardtree_configure(test_c_api)
target_compile_options(test_c_api PRIVATE -O0)
target_compile_definitions(test_c_api PRIVATE
  CARDTREE_C_LIBRARY="$<TARGET_FILE:cardtree_c>" CARDTREE_NM="${CMAKE_NM}" CARDTREE_OBJDUMP="${CMAKE_OBJDUMP}")
target_link_libraries(test_c_api PRIVATE cardtree_c cardtree_view cardtree_test_support GTest::gmock GTest::gtest_main)
add_dependencies(test_c_api ${frozen_programs})
add_test(NAME c_api COMMAND test_c_api --gtest_brief=1)
set_tests_properties(c_api PROPERTIES TIMEOUT 1500)
