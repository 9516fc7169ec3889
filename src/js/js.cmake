# gridpath.wasm: the core, the readers that need no other library, and what the playground draws with.

unit(javascript -Oz FOLDERS formats
     WITH experiment/generators.cpp js/exports.cpp js/finder.cpp js/host.cpp render/advice.cpp render/blocks.cpp
          render/chart.cpp render/overlay.cpp render/replay_data.cpp render/scene.cpp render/trace_text.cpp
     WITHOUT formats/agents_file.cpp formats/entry_reader.cpp formats/input_file.cpp formats/jpeg.cpp
             formats/libraries.cpp formats/map_file.cpp formats/png.cpp formats/points_file.cpp formats/ros.cpp)
target_compile_definitions(gridpath_javascript_unit PRIVATE FMT_HEADER_ONLY)

add_executable(gridpath_wasm $<TARGET_OBJECTS:gridpath_javascript_unit> ${core_objects})
set_target_properties(gridpath_wasm PROPERTIES OUTPUT_NAME gridpath SUFFIX .wasm LINKER_LANGUAGE CXX)
# With none of Emscripten's own JavaScript. A stack that overflows then traps, as it lies below all else.
target_link_options(gridpath_wasm PRIVATE -O2 --no-entry -Wno-version-check -Wl,--stack-first
                    "SHELL:-s STANDALONE_WASM" "SHELL:-s FILESYSTEM=0" "SHELL:-s ERROR_ON_UNDEFINED_SYMBOLS=0" "SHELL:-s WARN_ON_UNDEFINED_SYMBOLS=0"
                    "SHELL:-s ALLOW_MEMORY_GROWTH" "SHELL:-s MAXIMUM_MEMORY=2GB" "SHELL:-s STACK_SIZE=1MB")
