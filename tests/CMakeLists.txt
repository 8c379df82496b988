if(NOT (CARDTREE_TESTS OR CARDTREE_BENCHMARKS OR CARDTREE_FUZZERS))
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

cardtree_sources(sources support)
cardtree_library(cardtree_test_support ${sources})
target_link_libraries(cardtree_test_support PUBLIC
  cardtree_core cardtree_xxhash fmt::fmt Threads::Threads GTest::gtest)
target_compile_definitions(cardtree_test_support PUBLIC
  CARDTREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  CARDTREE_DATA_DIR="${PROJECT_SOURCE_DIR}/data"
  CARDTREE_PROGRAM="${PROJECT_BINARY_DIR}/cardtree${CMAKE_EXECUTABLE_SUFFIX}")

# Adds an executable that links the highest layer that its files include, and no more. It is left
# out when this build lacks that layer.
function(cardtree_test_executable name)
  set(includes "")
  foreach(file IN LISTS ARGN)
    file(STRINGS ${file} lines REGEX "^#include \"|CARDTREE_PROGRAM")
    string(APPEND includes "${lines}")
  endforeach()

  set(needs cardtree_test_support)
  file(GLOB_RECURSE view_headers RELATIVE ${PROJECT_SOURCE_DIR}/view/include
       ${PROJECT_SOURCE_DIR}/view/include/*.hpp)
  list(JOIN view_headers "|" view_headers)
  if(includes MATCHES "\"view/" OR (view_headers AND includes MATCHES "\"(${view_headers})"))
    list(APPEND needs cardtree_view cardtree_glm cardtree_stb)
  endif()
  if(includes MATCHES "\"(view/(canvas|fonts|platform|ui)/|view/workbench/[a-z_]+\\.|app/window/)"
     OR name STREQUAL "test_window")
    list(APPEND needs cardtree_gui)
  endif()
  if(includes MATCHES "\"app/")
    list(APPEND needs cardtree_app)
  endif()
  set(program "")
  if(includes MATCHES "CARDTREE_PROGRAM|support/process")
    set(program cardtree)
  endif()
  foreach(target IN LISTS needs program)
    if(NOT TARGET ${target})
      return()
    endif()
  endforeach()

  add_executable(${name} ${ARGN})
  cardtree_configure(${name})
  target_link_libraries(${name} PRIVATE ${needs})
  if(program)
    add_dependencies(${name} ${program})
  endif()
endfunction()

# Adds the executable `test_<name>` and its CTest test, from the sources in the given folders.
function(cardtree_test name)
  list(TRANSFORM ARGN APPEND /*.[ch]pp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  # A frozen program is a project of its own, which install/installed.sh builds.
  list(FILTER files EXCLUDE REGEX "/tests/[a-z]+/frozen/")
  if(files MATCHES "\\.cpp")
    cardtree_test_executable(test_${name} ${files})
  endif()
  if(TARGET test_${name})
    target_link_libraries(test_${name} PRIVATE GTest::gmock GTest::gtest_main rapidcheck)
    # Optimising a test's own code takes far longer than it saves.
    target_compile_options(test_${name} PRIVATE -O0)
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES TIMEOUT 1500)
  endif()
endfunction()

if(CARDTREE_TESTS)
  file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
  list(REMOVE_ITEM folders support bench fuzz matrix CMakeLists.txt)
  if(CARDTREE_LARGE_BATCHES)
    cardtree_test(all ${folders})
  else()
    foreach(folder IN LISTS folders)
      cardtree_test(${folder} ${folder})
    endforeach()
  endif()

  add_test(NAME contributing_diffs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/contributing_diffs.sh)
  add_test(NAME include_direction COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/include_direction.sh)
  if(CARDTREE_INSTALL AND CARDTREE_PROGRAM)
    add_test(NAME embed_installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/installed.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(embed_installed PROPERTIES COST 100
      ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
  endif()
endif()

# One executable for each file; the sources in bench/'s sub-folders are shared among them.
if(CARDTREE_BENCHMARKS)
  find_package(benchmark REQUIRED)
  file(GLOB shared CONFIGURE_DEPENDS bench/*/*.cpp)
  cardtree_library(cardtree_bench_support ${shared})
  target_link_libraries(cardtree_bench_support PUBLIC cardtree_test_support benchmark::benchmark)
  add_custom_target(benchmarks)
  file(GLOB files CONFIGURE_DEPENDS bench/*.cpp)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    cardtree_test_executable(bench_${name} ${file})
    if(TARGET bench_${name})
      target_link_libraries(bench_${name} PRIVATE cardtree_bench_support)
      add_dependencies(benchmarks bench_${name})
    endif()
  endforeach()
endif()

if(CARDTREE_FUZZERS)
  add_custom_target(fuzzers)
  file(GLOB files CONFIGURE_DEPENDS fuzz/*.cpp)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_executable(fuzz_${name} ${file})
    cardtree_configure(fuzz_${name})
    target_compile_definitions(fuzz_${name} PRIVATE
      $<TARGET_PROPERTY:cardtree_test_support,INTERFACE_COMPILE_DEFINITIONS>)
    target_link_libraries(fuzz_${name} PRIVATE cardtree_core fmt::fmt)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
  # These few files are all that it needs of the program, which would take minutes to build.
  target_sources(fuzz_message PRIVATE
    ../app/net/protocol/lines.cpp ../app/net/protocol/packs.cpp ../app/net/protocol/requests.cpp)
endif()
