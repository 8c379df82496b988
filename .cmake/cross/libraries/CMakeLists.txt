# Builds and installs, for a cross build, the libraries that have no usable CMake files of their own.
cmake_minimum_required(VERSION 3.25)
project(cardtree_libraries C CXX)
set(SOURCES "" CACHE PATH "The folder of the unpacked source packages")
add_compile_options(-w)
include_directories(${CMAKE_INSTALL_PREFIX}/include)

# Links to the host's header-only libraries, so that the compiler sees none of its other headers.
foreach(name boost CLI glm rapidjson stb xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${CMAKE_INSTALL_PREFIX}/include/${name} SYMBOLIC)
endforeach()
foreach(target Boost::headers CLI11::CLI11)
  string(REGEX REPLACE "::.*" "" name ${target})
  set(config ${CMAKE_INSTALL_PREFIX}/lib/cmake/${name}/${name}Config)
  file(WRITE ${config}Version.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
  file(WRITE ${config}.cmake "add_library(${target} INTERFACE IMPORTED)
target_include_directories(${target} INTERFACE \"${CMAKE_INSTALL_PREFIX}/include\")\n")
endforeach()

# Builds `name` from the files that match SOURCES, and installs those that match HEADERS into INTO.
function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 given "" INTO "SOURCES;HEADERS")
  foreach(kind SOURCES HEADERS)
    list(TRANSFORM given_${kind} PREPEND ${SOURCES}/${folder}/)
    file(GLOB given_${kind} ${given_${kind}})
  endforeach()
  add_library(${name} STATIC ${given_SOURCES})
  target_include_directories(${name} BEFORE PRIVATE ${SOURCES}/${folder} ${PROJECT_BINARY_DIR}/${name})
  install(TARGETS ${name})
  install(FILES ${given_HEADERS} DESTINATION include/${given_INTO})
endfunction()

# harfbuzz-subset.cc holds all of harfbuzz.cc. A page cuts no fonts.
set(harfbuzz harfbuzz.cc)
if(WIN32)
  set(harfbuzz harfbuzz-subset.cc)
  install(FILES $<TARGET_FILE:harfbuzz> TYPE LIB RENAME libharfbuzz-subset.a)
endif()
library(harfbuzz harfbuzz/src SOURCES ${harfbuzz} HEADERS hb*.h INTO harfbuzz)
target_compile_definitions(harfbuzz PRIVATE HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR $<$<BOOL:${EMSCRIPTEN}>:HB_NO_MT>)

library(exif libexif SOURCES libexif/*.c libexif/*/*.c HEADERS libexif/*.h INTO libexif)
file(CONFIGURE OUTPUT exif/config.h CONTENT "#define GETTEXT_PACKAGE \"libexif\"\n")
file(CONFIGURE OUTPUT exif/libexif/_stdint.h CONTENT "#include <stdint.h>\n")
install(FILES ${PROJECT_BINARY_DIR}/exif/libexif/_stdint.h DESTINATION include/libexif)

library(imgui imgui
  SOURCES imgui*.cpp misc/freetype/*.cpp backends/imgui_impl_opengl3.cpp
  HEADERS *.h misc/freetype/*.h backends/imgui_impl_glfw.h backends/imgui_impl_opengl3.h INTO imgui)
target_include_directories(imgui PRIVATE ${CMAKE_INSTALL_PREFIX}/include/freetype2)
target_compile_definitions(imgui PRIVATE $<$<BOOL:${EMSCRIPTEN}>:IMGUI_IMPL_OPENGL_ES3>)

library(z zlib SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c HEADERS zlib.h zconf.h)
library(minizip zlib/contrib/minizip SOURCES ioapi.c unzip.c zip.c HEADERS *.h INTO minizip)
target_include_directories(minizip PRIVATE ${SOURCES}/zlib)
target_compile_definitions(minizip PRIVATE $<$<BOOL:${EMSCRIPTEN}>:IOAPI_NO_64>)

if(WIN32)
  target_sources(imgui PRIVATE ${SOURCES}/imgui/backends/imgui_impl_glfw.cpp)
  library(whereami libwhereami/src SOURCES whereami.c HEADERS whereami.h)
endif()
