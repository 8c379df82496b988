cardtree_find_headers(rapidjson rapidjson/reader.h)
cardtree_find_headers(xxhash xxhash.h)
target_compile_definitions(cardtree_xxhash INTERFACE XXH_INLINE_ALL=)

cardtree_sources(sources .)
cardtree_library(cardtree_core ${sources})
add_library(cardtree::core ALIAS cardtree_core)
target_include_directories(cardtree_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(cardtree_core PRIVATE CARDTREE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cardtree_core PRIVATE
  fmt::fmt Threads::Threads
  $<BUILD_INTERFACE:cardtree_rapidjson> $<BUILD_INTERFACE:cardtree_xxhash>)
