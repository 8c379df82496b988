# Builds core and a small verifier with any toolchain, from headers and the sources of utf8proc
# and ICU alone.
cmake_minimum_required(VERSION 3.25)
project(cardtree_matrix C CXX)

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

set(UTF8PROC_SOURCE_DIR "" CACHE PATH "The folder that holds utf8proc.c")
add_library(utf8proc STATIC ${UTF8PROC_SOURCE_DIR}/utf8proc.c)
add_library(utf8proc::utf8proc ALIAS utf8proc)
target_include_directories(utf8proc SYSTEM PUBLIC ${UTF8PROC_SOURCE_DIR})
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

set(CARDTREE_VIEW OFF)
add_subdirectory(../.. cardtree)

add_executable(verifier verifier.cpp)
target_link_libraries(verifier PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,cardtree_core>")
