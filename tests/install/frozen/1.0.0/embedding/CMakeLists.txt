cmake_minimum_required(VERSION 3.25)
project(dice_duel CXX)

set(CARDTREE_GIT_URL "" CACHE STRING "Fetch cardtree from here; if empty, use the installed one")
set(CARDTREE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(CARDTREE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(cardtree GIT_REPOSITORY ${CARDTREE_GIT_URL} GIT_TAG ${CARDTREE_GIT_TAG})
  FetchContent_MakeAvailable(cardtree)
else()
  find_package(cardtree 1.0 REQUIRED)
endif()

add_executable(dice_duel main.cpp)
target_link_libraries(dice_duel PRIVATE cardtree::view)
target_compile_definitions(dice_duel PRIVATE
  DATA_FOLDER="${cardtree_DATA_DIR}" PACK_FOLDER="${PROJECT_SOURCE_DIR}/pack")
