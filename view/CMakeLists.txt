find_package(Boost 1.81 CONFIG REQUIRED GLOBAL)
cardtree_find_headers(glm glm/glm.hpp)
cardtree_find_headers(stb stb/stb_image.h)
cardtree_find_headers(sndfile sndfile.hh)
cardtree_find_libraries(sndfile sndfile)
if(CARDTREE_SNDFILE_LIBRARY MATCHES "\\.a$")
  cardtree_find_libraries(sndfile vorbisenc vorbis FLAC opus ogg)
  target_link_libraries(cardtree_sndfile INTERFACE $<$<BOOL:${WIN32}>:winmm>)
endif()

cardtree_sources(sources .)
cardtree_sources(gui_sources canvas platform ui workbench)
cardtree_sources(editing_sources workbench/editing)
cardtree_sources(system_sources platform/system)
list(REMOVE_ITEM gui_sources ${editing_sources})
cardtree_sources(font_sources fonts)
list(REMOVE_ITEM sources ${gui_sources} ${font_sources} "")
list(REMOVE_ITEM gui_sources ${system_sources})

# std's theme is compiled in too, for when its file is broken or the packs come from memory.
set(std_theme ${PROJECT_SOURCE_DIR}/data/std/theme.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${std_theme})
file(READ ${std_theme} std_theme_text)
file(CONFIGURE OUTPUT std_theme.cpp @ONLY CONTENT [[
#include <string_view>
namespace cardtree::view {
std::string_view standard_theme_text() { return R"json(@std_theme_text@)json"; }
}  // namespace cardtree::view
]])

cardtree_library(cardtree_view ${sources})
target_sources(cardtree_view PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/std_theme.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/std_theme.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(cardtree::view ALIAS cardtree_view)
target_include_directories(cardtree_view PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(cardtree_view PUBLIC cardtree_core PRIVATE
  fmt::fmt
  $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:cardtree_glm> $<BUILD_INTERFACE:cardtree_stb>
  $<BUILD_INTERFACE:cardtree_sndfile> $<INSTALL_INTERFACE:sndfile>)
if(WIN32)
  # Asio starts Windows' sockets, even for a walk.
  target_link_libraries(cardtree_view PRIVATE ws2_32)
endif()

cardtree_find_headers(exif libexif/exif-data.h)
cardtree_find_libraries(exif exif)
target_link_libraries(cardtree_view PRIVATE $<BUILD_INTERFACE:cardtree_exif> $<INSTALL_INTERFACE:exif>)

# Debian compiles stb into a library; elsewhere it is headers alone.
find_library(CARDTREE_STB_LIBRARY stb)
if(CARDTREE_STB_LIBRARY)
  target_link_libraries(cardtree_stb INTERFACE ${CARDTREE_STB_LIBRARY})
  target_link_libraries(cardtree_view PRIVATE $<INSTALL_INTERFACE:stb>)
else()
  file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
]])
  target_sources(cardtree_view PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
endif()

# Calls to the operating system, for the program and the window. cardtree::view makes none.
if(CARDTREE_PROGRAM OR CARDTREE_GUI)
  cardtree_library(cardtree_system ${system_sources})
  target_link_libraries(cardtree_system PUBLIC cardtree_core Threads::Threads PRIVATE fmt::fmt)
  if(NOT EMSCRIPTEN)
    cardtree_find_headers(whereami whereami.h)
    find_library(CARDTREE_WHEREAMI_LIBRARY NAMES libwhereami.a whereami REQUIRED)
    target_link_libraries(cardtree_system PRIVATE cardtree_whereami ${CARDTREE_WHEREAMI_LIBRARY})
  endif()
endif()

# Fonts and shaping need no GL, so that `check` knows what they lack in any build.
if(CARDTREE_PROGRAM OR CARDTREE_GUI)
  find_package(Freetype REQUIRED GLOBAL)
  if(CMAKE_CROSSCOMPILING)
    find_package(ZLIB REQUIRED GLOBAL)
    target_link_libraries(Freetype::Freetype INTERFACE ZLIB::ZLIB)
  endif()
  cardtree_find_headers(harfbuzz hb.h PATH_SUFFIXES harfbuzz)
  cardtree_find_libraries(harfbuzz harfbuzz)
  include(${PROJECT_SOURCE_DIR}/.cmake/fonts.cmake)
  cardtree_library(cardtree_fonts ${font_sources})
  target_compile_definitions(cardtree_fonts PRIVATE CARDTREE_INSTALLED_DATA="${cardtree_installed_data}")
  target_link_libraries(cardtree_fonts
    PUBLIC cardtree_view cardtree_glm
    PRIVATE cardtree_system fmt::fmt Freetype::Freetype cardtree_harfbuzz ICU::uc)
  add_dependencies(cardtree_fonts cardtree_shipped_fonts)
endif()

if(NOT CARDTREE_GUI)
  return()
endif()

# GL, the window's events and sound. A browser has its own of each.
add_library(cardtree_devices INTERFACE)
if(EMSCRIPTEN)
  target_link_options(cardtree_devices INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -lopenal)
else()
  find_package(glfw3 3.3 REQUIRED GLOBAL)
  find_package(OpenAL REQUIRED GLOBAL)
  find_program(CARDTREE_GLAD glad REQUIRED)
  set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
  # Made while configuring, so that editors and clang-tidy find the header before any build.
  if(NOT EXISTS ${glad}/src/gl.c)
    execute_process(
      COMMAND ${CARDTREE_GLAD} --reproducible --quiet --api gl:core=3.3 --extensions= --out-path ${glad} c
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  add_library(cardtree_glad STATIC ${glad}/src/gl.c)
  target_include_directories(cardtree_glad SYSTEM PUBLIC ${glad}/include)
  target_link_libraries(cardtree_devices INTERFACE cardtree_glad glfw OpenAL::OpenAL ${CMAKE_DL_LIBS})
  if(WIN32)
    target_link_libraries(cardtree_devices INTERFACE imm32 opengl32)
  else()
    cardtree_find_libraries(devices EGL)
  endif()
endif()

# Debian keeps ImGui in a folder of its own, with the backends below it; others keep it flat.
cardtree_find_headers(imgui imgui.h PATH_SUFFIXES imgui)
target_include_directories(cardtree_imgui SYSTEM INTERFACE ${CARDTREE_imgui_INCLUDE_DIR}/backends)
# It is a target, so that a static link puts what it calls after it.
find_library(CARDTREE_IMGUI_LIBRARY imgui REQUIRED)
add_library(cardtree_imgui_library UNKNOWN IMPORTED GLOBAL)
set_target_properties(cardtree_imgui_library PROPERTIES IMPORTED_LOCATION ${CARDTREE_IMGUI_LIBRARY})
target_link_libraries(cardtree_imgui_library INTERFACE cardtree_stb Freetype::Freetype cardtree_devices)
target_link_libraries(cardtree_imgui INTERFACE cardtree_imgui_library)

cardtree_library(cardtree_gui ${gui_sources})
target_compile_definitions(cardtree_gui PUBLIC GLFW_INCLUDE_NONE EGL_NO_X11)
target_link_libraries(cardtree_gui PUBLIC
  cardtree_view cardtree_fonts cardtree_system cardtree_imgui cardtree_glm fmt::fmt)
