# The Python package: built into python/ of the build folder, and with the command into a wheel.

execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS python/*.cpp)
nanobind_add_module(gridpath_python NOMINSIZE NB_SUPPRESS_WARNINGS ${binding_sources})
target_link_libraries(gridpath_python PRIVATE gridpath_io gridpath_helpers)
target_compile_options(nanobind-static PRIVATE -w)
set(package_folder ${PROJECT_BINARY_DIR}/python/gridpath)
set_target_properties(gridpath_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package_folder}
                      UNITY_BUILD ${GRIDPATH_UNITS} UNITY_BUILD_BATCH_SIZE 0)

file(MAKE_DIRECTORY ${package_folder})
file(GLOB package_files CONFIGURE_DEPENDS python/gridpath/*.*)
foreach(file IN LISTS package_files)
  get_filename_component(name ${file} NAME)
  file(CREATE_LINK ${file} ${package_folder}/${name} SYMBOLIC COPY_ON_ERROR)
endforeach()

if(SKBUILD)
  # A library outside the system's folders, as in a conda environment, must still be found once installed.
  set_target_properties(gridpath gridpath_python PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS gridpath_python DESTINATION gridpath)
  install(TARGETS gridpath DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
