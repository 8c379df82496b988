# cardtree::c_static is the C API for a module that links all of the engine into itself.
cardtree_sources(sources .)
cardtree_library(cardtree_c_static ${sources})
add_library(cardtree::c_static ALIAS cardtree_c_static)
target_include_directories(cardtree_c_static PUBLIC include)
target_compile_definitions(cardtree_c_static PRIVATE CARDTREE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cardtree_c_static PUBLIC cardtree_view PRIVATE fmt::fmt Threads::Threads)

if(NOT CARDTREE_C_API)
  return()
endif()

# cardtree::c is libcardtree.so or cardtree.dll. Its soname never changes, as its ABI only grows.
add_library(cardtree_c SHARED $<TARGET_OBJECTS:cardtree_c_static>)
add_library(cardtree::c ALIAS cardtree_c)
target_include_directories(cardtree_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(cardtree_c PRIVATE cardtree_view fmt::fmt Threads::Threads)
set_target_properties(cardtree_c PROPERTIES
  OUTPUT_NAME cardtree EXPORT_NAME c SOVERSION 1 LINKER_LANGUAGE CXX
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# It exports the functions of the header, and nothing else.
set(header ${CMAKE_CURRENT_SOURCE_DIR}/include/cardtree/cardtree.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} functions REGEX "^[a-z].* cardtree_[a-z_]+\\(")
string(REGEX MATCHALL "cardtree_[a-z_]+\\(" functions "${functions}")
string(REPLACE "(" "" functions "${functions}")
if(WIN32)
  list(JOIN functions "\n" lines)
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${lines}\n")
  target_sources(cardtree_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
  set_target_properties(cardtree_c PROPERTIES PREFIX "")
else()
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${functions}; local: *; };\n")
  target_link_options(cardtree_c PRIVATE LINKER:--version-script=${exports})
  set_target_properties(cardtree_c PROPERTIES LINK_DEPENDS ${exports})
endif()
