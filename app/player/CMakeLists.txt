# The players that `cardtree export` copies into a game. Each platform's folder makes the program
# `cardtree_player`, and installs it with all that it needs as the component `player`.
set(sources player.cpp)
if(NOT EMSCRIPTEN)
  list(APPEND sources run_desktop.cpp)
endif()
cardtree_library(cardtree_player_start ${sources})
target_link_libraries(cardtree_player_start PUBLIC cardtree_app)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION licences RENAME cardtree.txt
        COMPONENT player EXCLUDE_FROM_ALL)

if(EMSCRIPTEN)
  add_subdirectory(web)
elseif(WIN32)
  add_subdirectory(windows)
elseif(LINUX)
  add_subdirectory(linux)
endif()
