cardtree_find_headers(rapidjson rapidjson/reader.h)
cardtree_find_headers(xxhash xxhash.h)
target_compile_definitions(cardtree_xxhash INTERFACE XXH_INLINE_ALL=)

cardtree_sources(sources .)
cardtree_library(cardtree_core ${sources})
add_library(cardtree::core ALIAS cardtree_core)
target_include_directories(cardtree_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(cardtree_core PRIVATE CARDTREE_VERSION="${PROJECT_VERSION}")
# Bots must learn and play alike on every platform, so no product and sum may be fused or reordered.
target_compile_options(cardtree_core PRIVATE
  "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-fast-math;-ffp-contract=off>")
target_link_libraries(cardtree_core PRIVATE
  fmt::fmt utf8proc::utf8proc ICU::uc Threads::Threads
  $<BUILD_INTERFACE:cardtree_rapidjson> $<BUILD_INTERFACE:cardtree_xxhash>)

# The GoogleTest helper is a header. Its user links whichever GoogleTest their project has.
add_library(cardtree_testing INTERFACE)
add_library(cardtree::testing ALIAS cardtree_testing)
target_link_libraries(cardtree_testing INTERFACE cardtree_core)
