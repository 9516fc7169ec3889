# The WebAssembly: the core, the readers that need no other library, and what the playground draws with.

# Every byte is downloaded, so only the inner loops are compiled for speed.
set(fast grid/route.cpp search/band_queue.cpp search/band_sort.cpp search/sweep/relaxer.cpp solvers/astar_variations.cpp
         solvers/ch/corners/search.cpp solvers/jump/jps.cpp)
set(brisk agents/distances.cpp agents/lacam/pibt.cpp agents/sweeper.cpp planning/cost_field.cpp search/bucket_queue.cpp
          search/depth_sort.cpp search/sweep/repair.cpp search/sweep/sweep.cpp search/sweep/tile_store.cpp
          search/sweep/walk.cpp search/world_workspace.cpp solvers/bfs.cpp solvers/ch/corners/hierarchy.cpp
          solvers/ch/corners/labels.cpp solvers/jump/bit_rows.cpp solvers/jump/jps_plus.cpp solvers/sweep_route.cpp
          solvers/taut/corner_scanner.cpp solvers/world/world_search.cpp)
unit(fast -O2 WITH ${fast})
unit(brisk -Os WITH ${brisk})
unit(solvers -Oz FOLDERS solvers WITHOUT ${fast} ${brisk} solvers/index_file.cpp)
unit(basics -Oz FOLDERS grid search agents WITHOUT ${fast} ${brisk})
unit(answering -Oz FOLDERS support planning protocol WITHOUT ${brisk})
unit(javascript -Oz FOLDERS formats
     WITH experiment/generators.cpp js/exports.cpp js/finder.cpp js/host.cpp render/advice.cpp render/blocks.cpp
          render/chart.cpp render/overlay.cpp render/replay_data.cpp render/scene.cpp render/trace_text.cpp
     WITHOUT formats/agents_file.cpp formats/fleet_files.cpp formats/entry_reader.cpp formats/geotiff.cpp formats/geotiff_writer.cpp formats/tiff_file.cpp
             formats/input_file.cpp formats/jpeg.cpp
             formats/libraries.cpp formats/map_file.cpp formats/mapf.cpp formats/png.cpp formats/points_file.cpp formats/ros.cpp)

# Of an inline function that several units have, the first is kept.
foreach(name fast brisk answering javascript solvers basics)
  target_compile_definitions(gridpath_${name}_unit PRIVATE FMT_HEADER_ONLY FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0
                             FMT_REDUCE_INT_INSTANTIATIONS=1)
  target_compile_options(gridpath_${name}_unit PRIVATE -flto -fno-c++-static-destructors)
  list(APPEND objects $<TARGET_OBJECTS:gridpath_${name}_unit>)
endforeach()

# With none of Emscripten's own JavaScript. A stack that overflows traps, as it lies below all else.
# Functions of like names pack better side by side, so the names are kept until they are sorted.
function(module name)
  list(TRANSFORM ARGN PREPEND _js_)
  list(JOIN ARGN , exports)
  add_executable(${name} ${objects})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX)
  target_link_options(${name} PRIVATE -Oz --no-entry -Wno-version-check
                      -Wl,--stack-first,--wrap=strtod,--wrap=vsnprintf,-mllvm,-enable-merge-functions -sSTACK_SIZE=768KB
                      -sEXPORTED_FUNCTIONS=${exports} -sSTANDALONE_WASM -sFILESYSTEM=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH
                      -sMAXIMUM_MEMORY=2GB --profiling-funcs
                      -sBINARYEN_EXTRA_PASSES=--traps-never-happen,--low-memory-unused,--zero-filled-memory,--gufa,-Oz,--reorder-functions-by-name)
  add_custom_command(TARGET ${name} POST_BUILD COMMAND ${EMSCRIPTEN_ROOT_PATH}/emstrip $<TARGET_FILE:${name}>)
endfunction()

set(shared reserve about open close ask locate point write step copy drop)
module(package_module ${shared} route set check prepare overlay)
module(playground_module ${shared} generate replay)
