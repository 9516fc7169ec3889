# gridpath::io and the command.

# The pages stay ordinary files, and go into the program as strings.
file(GLOB page_assets CONFIGURE_DEPENDS render/pages/*.html render/pages/*.css render/pages/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_assets})
foreach(asset IN LISTS page_assets)
  get_filename_component(name ${asset} NAME)
  file(READ ${asset} text)
  string(APPEND page_asset_cases "  if (name == \"${name}\") return R\"asset(${text})asset\";\n")
endforeach()
configure_file(render/page_assets.cpp.in page_assets.cpp @ONLY)

# These readers spend their time in the libraries that they call.
set(leisurely formats/foreign.cpp formats/libraries.cpp formats/load_options.cpp formats/map_file.cpp formats/map_formats.cpp
              formats/agents_file.cpp formats/fleet_files.cpp formats/mapf.cpp formats/ros.cpp
              formats/tiled/document.cpp formats/tiled/level.cpp formats/tiled/properties.cpp formats/tiled/tiled.cpp
              formats/tiled/tilesets.cpp)
unit(reading -O2 FOLDERS formats WITHOUT ${leisurely})
unit(showing -O1 FOLDERS experiment render WITH ${leisurely})
unit(command -Og FOLDERS cli)
# The long units begin first, so that no core is idle at the end.
foreach(name basics sweeps agents command)
  add_dependencies(gridpath_${name}_unit gridpath_solvers_unit)
endforeach()
target_sources(gridpath_showing_unit PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp)
target_link_libraries(gridpath_reading_unit PRIVATE gridpath::io_libraries)
target_link_libraries(gridpath_showing_unit PRIVATE gridpath::io_libraries)

library(io STATIC $<TARGET_OBJECTS:gridpath_reading_unit> $<TARGET_OBJECTS:gridpath_showing_unit>)
target_link_libraries(gridpath_io PUBLIC gridpath_core PRIVATE gridpath::io_libraries)

add_executable(gridpath $<TARGET_OBJECTS:gridpath_command_unit>)
target_link_libraries(gridpath PRIVATE gridpath_io)
# Building the command builds all that is installed with it.
add_dependencies(gridpath gridpath_c)
