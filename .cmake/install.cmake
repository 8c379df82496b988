# The install rules, the CMake package and the CPack packages.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cardtree)
set(data_dir ${CMAKE_INSTALL_DATADIR}/cardtree)

foreach(layer core view testing)
  if(TARGET cardtree_${layer})
    set_target_properties(cardtree_${layer} PROPERTIES EXPORT_NAME ${layer})
    install(TARGETS cardtree_${layer} EXPORT cardtree INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()
install(DIRECTORY core/include/ TYPE INCLUDE)
if(CARDTREE_VIEW)
  install(DIRECTORY view/include/ TYPE INCLUDE)
endif()
if(CARDTREE_C_API)
  install(TARGETS cardtree_c EXPORT cardtree_c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT cardtree_c NAMESPACE cardtree:: FILE cardtree-c-targets.cmake DESTINATION ${package_dir})
  install(DIRECTORY app/bindings/c/include/ TYPE INCLUDE)
  # Its paths start from its own folder, so that the installed tree can be moved.
  set(pkgconfig_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH pkgconfig_include ${pkgconfig_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(RELATIVE_PATH pkgconfig_data ${pkgconfig_dir} ${CMAKE_INSTALL_FULL_DATADIR}/cardtree)
  configure_file(app/bindings/c/cardtree.pc.in cardtree.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/cardtree.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
if(CARDTREE_PROGRAM)
  install(TARGETS cardtree)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/fonts DESTINATION ${data_dir})
  # Those that `./dev players` has built. A hidden folder is one that is still being built.
  install(DIRECTORY ${PROJECT_BINARY_DIR}/players DESTINATION ${data_dir} USE_SOURCE_PERMISSIONS OPTIONAL
          PATTERN ".*" EXCLUDE)
endif()
install(DIRECTORY data/ DESTINATION ${data_dir} REGEX "/data/art$" EXCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT cardtree NAMESPACE cardtree:: FILE cardtree-targets.cmake DESTINATION ${package_dir})
configure_package_config_file(.cmake/cardtree-config.cmake.in cardtree-config.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS data_dir)
write_basic_package_version_file(cardtree-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES .cmake/Findutf8proc.cmake ${PROJECT_BINARY_DIR}/cardtree-config.cmake
              ${PROJECT_BINARY_DIR}/cardtree-config-version.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The cardtree authors")
  set(CPACK_PACKAGE_DESCRIPTION "The cardtree program, its sample game and its C and C++ libraries.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libstb-dev, ffmpeg")
  # A project that linked release 1.0.0 may lack this, and must still link after an upgrade.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libutf8proc-dev, libicu-dev, libsndfile1-dev, libexif-dev")
  if(CARDTREE_GUI)
    # These are opened while the program runs, so no tool finds them.
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libgl1, libgl1-mesa-dri, libegl-mesa0")
  endif()
  include(CPack)
endif()
