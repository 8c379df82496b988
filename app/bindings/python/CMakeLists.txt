# The extension module of the wheel. pyproject.toml says how it is configured.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
find_package(nanobind CONFIG REQUIRED)

cardtree_sources(sources environment)
cardtree_library(cardtree_environment ${sources})
target_link_libraries(cardtree_environment PUBLIC cardtree_core cardtree_xxhash fmt::fmt)

# nanobind's own sources are not written for batches.
set(CMAKE_UNITY_BUILD OFF)
nanobind_add_module(cardtree_python NOMINSIZE NB_SUPPRESS_WARNINGS module.cpp)
cardtree_configure(cardtree_python)
set_target_properties(cardtree_python PROPERTIES OUTPUT_NAME _native)
# The package calls the C API through ctypes, so the module holds and exports all of it.
target_link_libraries(cardtree_python PRIVATE
  cardtree_environment Python::NumPy $<LINK_LIBRARY:WHOLE_ARCHIVE,cardtree_c_static>)
target_link_options(cardtree_python PRIVATE
  LINKER:-Bsymbolic LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

install(TARGETS cardtree_python LIBRARY DESTINATION cardtree COMPONENT python)
foreach(pack std sample duel siege)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/data/${pack} DESTINATION cardtree/data COMPONENT python)
endforeach()
