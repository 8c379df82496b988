# The browser player: player.js and player.wasm, and the page that runs them.
add_executable(cardtree_player
  page_game.cpp saved_edits.cpp unzip_pack.cpp ../../export/compress.cpp ../../export/export_files.cpp)
cardtree_configure(cardtree_player)
target_link_libraries(cardtree_player PRIVATE cardtree_player_start embind openal)
set_target_properties(cardtree_player PROPERTIES OUTPUT_NAME player)
target_link_options(cardtree_player PRIVATE
  --no-entry -sEXPORT_ES6 -sENVIRONMENT=web -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,AL
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0
  # No eval, which a site's security policy may forbid.
  -sDYNAMIC_EXECUTION=0)

install(FILES $<TARGET_FILE:cardtree_player> $<TARGET_FILE_DIR:cardtree_player>/player.wasm
        DESTINATION . COMPONENT player EXCLUDE_FROM_ALL)
install(DIRECTORY page/ DESTINATION . COMPONENT player EXCLUDE_FROM_ALL PATTERN *.d.ts EXCLUDE)
