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
include(CPack)
