# What every target of this project has in common.

# A source file whose name ends in a platform is built only there. `_desktop` is all but the
# browser, and `_posix` is all but the browser and Windows.
if(EMSCRIPTEN)
  set(cardtree_other_platforms "desktop|posix|windows")
elseif(WIN32)
  set(cardtree_other_platforms "posix|web")
else()
  set(cardtree_other_platforms "web|windows")
endif()

# Sets `out` to this platform's C++ sources under the given folders, at any depth.
function(cardtree_sources out)
  set(patterns "")
  foreach(folder IN LISTS ARGN)
    cmake_path(SET pattern NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    list(APPEND patterns "${pattern}")
  endforeach()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "_(${cardtree_other_platforms})\\.cpp$")
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# In a unity build each folder is one batch, so the optimiser sees the whole interpreter at once.
# CARDTREE_LARGE_BATCHES makes it each target, for clang-tidy, whose time goes on standard headers.
function(cardtree_batch_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(CARDTREE_LARGE_BATCHES AND group)
      set(group all)
    endif()
    # <windows.h> has macros of common names, which must not reach other files.
    if(source MATCHES "_windows\\.cpp$")
      set(group windows)
    endif()
    if(group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# Warnings, batches, and the project's root as the base of private includes.
function(cardtree_configure target)
  cardtree_batch_by_folder(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(fmt_VERSION VERSION_GREATER_EQUAL 12)
    # Keeps fmt::format in <fmt/core.h>.
    target_compile_definitions(${target} PRIVATE FMT_DEPRECATED_HEAVY_CORE)
  endif()
  # Under the sanitizers, optimising all but the rules takes longer than it saves.
  if(CARDTREE_OPTIMISE_CORE_ONLY AND NOT target STREQUAL "cardtree_core")
    target_compile_options(${target} PRIVATE -O0)
  endif()
  if(MINGW)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include ${PROJECT_SOURCE_DIR}/core/base/utf8_paths.hpp>")
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    # g++ 12 gives these falsely, for nested aggregates and for `"text" + std::string`.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-restrict>)
    # It also takes a source file in a unity batch for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    # clang 19 reports libstdc++ 12's own use of a deprecated function inside std::stable_sort.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  endif()
endfunction()

function(cardtree_library target)
  set(sources ${ARGN})
  if(NOT sources)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  endif()
  add_library(${target} STATIC ${sources})
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(UNIX AND NOT EMSCRIPTEN)
    # So that it can go into a plug-in, and still have its calls inlined.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  cardtree_configure(${target})
endfunction()

# Makes `cardtree_<name>`, an interface target for a header-only library that has no CMake package.
function(cardtree_find_headers name header)
  find_path(CARDTREE_${name}_INCLUDE_DIR ${header} ${ARGN} REQUIRED)
  add_library(cardtree_${name} INTERFACE)
  target_include_directories(cardtree_${name} SYSTEM INTERFACE ${CARDTREE_${name}_INCLUDE_DIR})
endfunction()

# Makes `cardtree_<name>` link the given libraries. Each is found as CARDTREE_<LIBRARY>_LIBRARY.
function(cardtree_find_libraries name)
  foreach(library IN LISTS ARGN)
    string(TOUPPER CARDTREE_${library}_LIBRARY found)
    find_library(${found} ${library} REQUIRED)
    target_link_libraries(cardtree_${name} INTERFACE ${${found}})
  endforeach()
endfunction()

find_package(Threads REQUIRED)
if(NOT TARGET fmt::fmt)
  find_package(fmt REQUIRED)
endif()
if(NOT TARGET utf8proc::utf8proc)
  list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
  find_package(utf8proc REQUIRED)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/icu.cmake)

# A build folder looks for ccache only once, since a new launcher would compile everything again.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  if(NOT DEFINED CARDTREE_CCACHE)
    find_program(CARDTREE_CCACHE ccache)
  endif()
  if(CARDTREE_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CARDTREE_CCACHE})
  endif()
endif()
