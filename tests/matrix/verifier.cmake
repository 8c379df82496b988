# The matrix's programs, for the builds that have the view: the native one and the players'.
foreach(name verifier markers)
  add_executable(matrix_${name} EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/${name}.cpp)
  cardtree_configure(matrix_${name})
  target_link_libraries(matrix_${name} PRIVATE cardtree_view $<TARGET_NAME_IF_EXISTS:cardtree_windows_start>)
  set_target_properties(matrix_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(EMSCRIPTEN)
    target_link_options(matrix_${name} PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
  endif()
endforeach()
