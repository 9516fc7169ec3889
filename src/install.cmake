include(CMakePackageConfigHelpers)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/gridpath)
install(TARGETS gridpath_core gridpath_c EXPORT gridpath-core)
install(EXPORT gridpath-core NAMESPACE gridpath:: DESTINATION ${package})
install(DIRECTORY gridpath TYPE INCLUDE)
install(FILES csharp/GridPath.cs DESTINATION ${CMAKE_INSTALL_DATADIR}/gridpath)
write_basic_package_version_file(gridpath-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES gridpath-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/gridpath-config-version.cmake DESTINATION ${package})
if(NOT GRIDPATH_IO)
  return()
endif()
install(TARGETS gridpath_io EXPORT gridpath-io)
install(EXPORT gridpath-io NAMESPACE gridpath:: DESTINATION ${package})
install(FILES io_libraries.cmake DESTINATION ${package})

# The man page and the completions come from the program itself, so they cannot fall behind its options.
set(share ${PROJECT_BINARY_DIR}/share)
add_custom_command(TARGET gridpath POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E make_directory ${share}
  COMMAND gridpath manual | gzip -9n > ${share}/gridpath.1.gz
  COMMAND gridpath completions bash > ${share}/gridpath
  COMMAND gridpath completions zsh > ${share}/_gridpath
  COMMAND gridpath completions fish > ${share}/gridpath.fish)

# A library outside the system's folders, as in a conda environment, must still be found once installed.
set_target_properties(gridpath PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS gridpath)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/maps DESTINATION ${data}/gridpath)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(FILES ${share}/gridpath.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${share}/gridpath DESTINATION ${data}/bash-completion/completions)
install(FILES ${share}/_gridpath DESTINATION ${data}/zsh/vendor-completions)
install(FILES ${share}/gridpath.fish DESTINATION ${data}/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gridpath project")
set(CPACK_PACKAGE_DESCRIPTION "Reads a grid map, finds a route with the chosen algorithm, draws the search
and prints its stats as JSON. Compares algorithms over folders of maps.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-liberation)
# What a program needs in order to link gridpath::io.
list(JOIN gridpath_io_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
