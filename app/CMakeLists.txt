find_package(CLI11 REQUIRED)

# Everything but the commands, so that tests can link it.
cardtree_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/app/(main\\.cpp|commands/|bindings/|player/)")
cardtree_sources(commands commands)
if(NOT CARDTREE_GUI)
  list(FILTER sources EXCLUDE REGEX "/app/window/")
  list(FILTER commands EXCLUDE REGEX "/(play|render)\\.cpp$")
endif()

set_source_files_properties(cli/dispatch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
cardtree_library(cardtree_app ${sources})
target_link_libraries(cardtree_app
  PUBLIC cardtree_view cardtree_fonts cardtree_system fmt::fmt Threads::Threads Boost::headers cardtree_xxhash cardtree_glm
         $<TARGET_NAME_IF_EXISTS:cardtree_gui>
  PRIVATE CLI11::CLI11)
target_compile_definitions(cardtree_app PUBLIC CARDTREE_GUI=$<BOOL:${CARDTREE_GUI}>)
target_compile_definitions(cardtree_app PRIVATE
  CARDTREE_VERSION="${PROJECT_VERSION}" CARDTREE_INSTALLED_DATA="${cardtree_installed_data}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/data SYMBOLIC)

add_executable(cardtree main.cpp ${commands})
cardtree_configure(cardtree)
target_link_libraries(cardtree PRIVATE cardtree_app)
set_target_properties(cardtree PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
