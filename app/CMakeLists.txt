find_package(CLI11 REQUIRED)
cardtree_find_headers(minizip minizip/zip.h)
cardtree_find_libraries(minizip minizip z)

# Everything but the commands, so that tests can link it.
cardtree_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/app/(main\\.cpp|commands/|bindings/|player/)")
cardtree_sources(commands commands)
if(NOT CARDTREE_GUI)
  list(FILTER sources EXCLUDE REGEX "/app/(window|export)/")
  list(FILTER commands EXCLUDE REGEX "/(play|render|export)\\.cpp$")
endif()
if(EMSCRIPTEN)
  # A page has no command line.
  list(FILTER sources INCLUDE REGEX "/app/(window|net/client|net/protocol)/|/cli/(options|console|flags|version)\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/(headless|film|playthrough_painter)\\.cpp$")
endif()

set_source_files_properties(cli/dispatch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
cardtree_library(cardtree_app ${sources})
target_link_libraries(cardtree_app
  PUBLIC cardtree_view cardtree_fonts cardtree_system fmt::fmt Threads::Threads Boost::headers cardtree_xxhash cardtree_glm
         cardtree_minizip $<TARGET_NAME_IF_EXISTS:cardtree_gui> "$<$<BOOL:${WIN32}>:ws2_32;mswsock;bcrypt>"
  PRIVATE CLI11::CLI11)
target_link_options(cardtree_app INTERFACE $<$<BOOL:${EMSCRIPTEN}>:-lwebsocket.js>)
target_compile_definitions(cardtree_app PUBLIC CARDTREE_GUI=$<BOOL:${CARDTREE_GUI}>)
target_compile_definitions(cardtree_app PRIVATE
  CARDTREE_VERSION="${PROJECT_VERSION}" CARDTREE_INSTALLED_DATA="${cardtree_installed_data}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/data SYMBOLIC)

if(NOT EMSCRIPTEN)
  add_executable(cardtree main.cpp ${commands})
  cardtree_configure(cardtree)
  target_link_libraries(cardtree PRIVATE cardtree_app)
  set_target_properties(cardtree PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(cardtree_app PUBLIC cardtree_stb cardtree_harfbuzz)
  cardtree_find_libraries(harfbuzz harfbuzz-subset)
endif()
if(CARDTREE_GUI)
  add_subdirectory(player)
endif()
