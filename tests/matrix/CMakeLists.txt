# Builds core and a small verifier with any toolchain, from headers alone.
cmake_minimum_required(VERSION 3.25)
project(cardtree_matrix CXX)

# A folder with just these, so that a cross compiler sees none of the host's system headers.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name fmt rapidjson xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
set(CARDTREE_rapidjson_INCLUDE_DIR ${headers} CACHE PATH "")
set(CARDTREE_xxhash_INCLUDE_DIR ${headers} CACHE PATH "")
add_library(fmt::fmt INTERFACE IMPORTED)
target_include_directories(fmt::fmt INTERFACE ${headers})
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

set(CARDTREE_VIEW OFF)
add_subdirectory(../.. cardtree)

add_executable(verifier verifier.cpp)
target_link_libraries(verifier PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,cardtree_core>")
