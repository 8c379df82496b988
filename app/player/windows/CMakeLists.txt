enable_language(RC)

# Gives a program UTF-8 arguments and the output bytes that it has on Linux.
file(CONFIGURE OUTPUT manifest.rc CONTENT [[1 24 "${CMAKE_CURRENT_SOURCE_DIR}/program.manifest"
]])
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/manifest.rc PROPERTIES
  OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/program.manifest)
add_library(cardtree_windows_start OBJECT start_windows.cpp ${CMAKE_CURRENT_BINARY_DIR}/manifest.rc)
cardtree_configure(cardtree_windows_start)
target_link_libraries(cardtree PRIVATE cardtree_windows_start)

# Blank pictures, which app/export/exe_icon.cpp finds by their bytes and draws a game's icon into.
# Resources of type 3 are the pictures, and the one of type 14 lists them.
set(sides 16 24 32 48 64 256)
list(LENGTH sides count)
set(pictures "")
set(listing "0, 1, ${count}")
foreach(side IN LISTS sides)
  math(EXPR height "2 * ${side}")
  math(EXPR words "${side} * (${side} + (${side} + 31) / 32)")
  math(EXPR bytes "40 + 4 * ${words}")
  math(EXPR both_sides "${side} % 256 * 257")
  string(REPEAT ",\n0L" ${words} blank)
  string(APPEND pictures "${side} 3 { 40L, ${side}L, ${height}L, 1, 32, 0L, 0L, 0L, 0L, 0L, 0L ${blank} }\n")
  string(APPEND listing ", ${both_sides}, 0, 1, 32, ${bytes}L, ${side}")
endforeach()
# GLFW gives a window the icon of this name.
file(CONFIGURE OUTPUT icon.rc CONTENT "${pictures}GLFW_ICON 14 { ${listing} }\n")

add_executable(cardtree_player WIN32 main.cpp ${CMAKE_CURRENT_BINARY_DIR}/icon.rc)
cardtree_configure(cardtree_player)
target_link_libraries(cardtree_player PRIVATE cardtree_player_start cardtree_windows_start)
set_target_properties(cardtree_player PROPERTIES OUTPUT_NAME player)

# OpenAL Soft is under the LGPL, so it stays a library that a player can replace.
find_file(CARDTREE_OPENAL_DLL OpenAL32.dll PATH_SUFFIXES bin REQUIRED)
configure_file(${CARDTREE_OPENAL_DLL} ${PROJECT_BINARY_DIR} COPYONLY)
install(TARGETS cardtree_player DESTINATION . COMPONENT player EXCLUDE_FROM_ALL)
install(FILES ${CARDTREE_OPENAL_DLL} DESTINATION . COMPONENT player EXCLUDE_FROM_ALL)

# The whole program, which `package` zips.
set(in_program COMPONENT program EXCLUDE_FROM_ALL)
install(TARGETS cardtree DESTINATION . ${in_program})
install(FILES ${CARDTREE_OPENAL_DLL} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
  DESTINATION . ${in_program})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/data ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/fonts
  DESTINATION . ${in_program} REGEX "/data/art$" EXCLUDE)
if(CARDTREE_C_API)
  install(FILES $<TARGET_FILE:cardtree_c> DESTINATION . ${in_program})
  install(FILES $<TARGET_LINKER_FILE:cardtree_c> DESTINATION lib ${in_program})
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/app/bindings/c/include DESTINATION . ${in_program})
endif()
