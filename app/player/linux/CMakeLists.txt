add_executable(cardtree_player EXCLUDE_FROM_ALL main.cpp)
cardtree_configure(cardtree_player)
target_link_libraries(cardtree_player PRIVATE cardtree_player_start)
# The older kind of path, unlike the newer, also serves the libraries' own dependencies.
target_link_options(cardtree_player PRIVATE LINKER:--disable-new-dtags LINKER:--as-needed)
set_target_properties(cardtree_player PROPERTIES OUTPUT_NAME player INSTALL_RPATH $ORIGIN/lib)

install(TARGETS cardtree_player DESTINATION . COMPONENT player EXCLUDE_FROM_ALL)
install(CODE "execute_process(COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/add_libraries.sh\"
  \"$<TARGET_FILE:cardtree_player>\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" COMMAND_ERROR_IS_FATAL ANY)"
  COMPONENT player EXCLUDE_FROM_ALL)
