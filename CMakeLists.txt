cmake_minimum_required(VERSION 3.25)
project(cardtree VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "An engine for turn-based card battles")

# Inside another project, only the libraries are built unless more is asked for.
option(CARDTREE_VIEW "Build cardtree::view: animation and the shown state, with no GL" ON)
option(CARDTREE_PROGRAM "Build the cardtree program" ${PROJECT_IS_TOP_LEVEL})
option(CARDTREE_GUI "Build the window, the renderer and sound" ${PROJECT_IS_TOP_LEVEL})
option(CARDTREE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CARDTREE_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(CARDTREE_BENCHMARKS "Build the benchmarks" OFF)
option(CARDTREE_FUZZERS "Build the libFuzzer targets (clang only)" OFF)

if(NOT CARDTREE_VIEW AND (CARDTREE_PROGRAM OR CARDTREE_GUI))
  message(FATAL_ERROR "CARDTREE_PROGRAM and CARDTREE_GUI need CARDTREE_VIEW")
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(cardtree_DATA_DIR ${PROJECT_SOURCE_DIR}/data CACHE INTERNAL "The folder that holds std")

include(GNUInstallDirs)
# The program finds its data from where it stands: beside it in a build, under share/ once installed.
file(RELATIVE_PATH cardtree_installed_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/cardtree)
include(.cmake/targets.cmake)

if(CARDTREE_FUZZERS)
  # Tracing each comparison of numbers costs more than it finds: what inputs must match is words.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()

add_subdirectory(core)
if(CARDTREE_VIEW)
  add_subdirectory(view)
endif()
if(CARDTREE_PROGRAM)
  add_subdirectory(app)
endif()
if(CARDTREE_TESTS)
  enable_testing()
endif()
add_subdirectory(tests)
if(CARDTREE_INSTALL)
  include(.cmake/install.cmake)
endif()
