include(requirements.cmake)
target_include_directories(gridpath_helpers INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(gridpath_helpers INTERFACE GRIDPATH_VERSION="${PROJECT_VERSION}")

# Those who build against this folder see the public headers and no others.
set(public_headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${public_headers})
if(POLICY CMP0205)
  cmake_policy(SET CMP0205 NEW)  # Where links cannot be made, the folder's files are copied.
endif()
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/gridpath ${public_headers}/gridpath SYMBOLIC COPY_ON_ERROR)

# Compiles some folders as one unit, optimised as far as they repay. Most of a build goes on reading the same headers
# again, so a few large units are several times as quick as many small ones. Names in a unit must not clash.
function(unit name level)
  cmake_parse_arguments(the "" "" "FOLDERS;WITH;WITHOUT" ${ARGN})
  list(TRANSFORM the_FOLDERS APPEND /*.cpp)
  set(sources "")
  if(the_FOLDERS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${the_FOLDERS})
  endif()
  list(REMOVE_ITEM sources "" ${the_WITHOUT})
  add_library(gridpath_${name}_unit OBJECT ${the_WITH} ${sources})
  set_target_properties(gridpath_${name}_unit PROPERTIES UNITY_BUILD ${GRIDPATH_UNITS} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(gridpath_${name}_unit PRIVATE gridpath_helpers)
  # GCC would spend a tenth of its time collecting garbage below this many kilobytes.
  target_compile_options(gridpath_${name}_unit PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=800000>)
  # These passes are slow, and gain little outside the searches. Some more gain only in loops over all cells.
  if(name MATCHES "answering|reading|showing|command|agents" AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(passes schedule-insns2 partial-inlining ipa-sra gcse tree-pre code-hoisting ipa-icf lifetime-dse ipa-modref
               reorder-blocks-and-partition ipa-vrp devirtualize)
    if(name MATCHES "answering|command")
      list(APPEND passes tree-pta expensive-optimizations thread-jumps tree-vrp ipa-cp)
      target_compile_options(gridpath_${name}_unit PRIVATE --param=max-inline-insns-auto=5 --param=inline-unit-growth=10)
    endif()
    list(TRANSFORM passes PREPEND -fno-)
    target_compile_options(gridpath_${name}_unit PRIVATE ${passes})
  endif()
  # Checking every format string is slow too, so it is left to the builds that are strict.
  if(NOT GRIDPATH_WERROR)
    target_compile_definitions(gridpath_${name}_unit PRIVATE FMT_CONSTEVAL=)
  endif()
  if(NOT GRIDPATH_SANITIZE)
    target_compile_options(gridpath_${name}_unit PRIVATE $<$<NOT:$<CONFIG:Debug>>:${level}>)
  elseif(NOT name MATCHES "solvers|basics|answering|sweeps|agents")
    # Outside the core, optimising instrumented code takes longer than it saves the tests.
    target_compile_options(gridpath_${name}_unit PRIVATE -O0)
  endif()
endfunction()

function(library name type)
  add_library(gridpath_${name} ${type} ${ARGN})
  add_library(gridpath::${name} ALIAS gridpath_${name})
  set_target_properties(gridpath_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  target_include_directories(gridpath_${name} INTERFACE $<BUILD_INTERFACE:${public_headers}>
                                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

if(EMSCRIPTEN)
  include(js/js.cmake)
  return()
endif()

# Searches are apart from the rest of search/, or they would inline its rare paths too. The files that
# word messages are all in one unit, so that fmt is compiled once.
set(wordy agents/agents.cpp agents/check.cpp grid/crs.cpp grid/frame.cpp grid/map_size.cpp search/open_list_view.cpp
          solvers/index_file.cpp solvers/registry.cpp solvers/solver_spec.cpp)
set(preparing solvers/auto/auto.cpp solvers/auto/challenger.cpp solvers/ch/cells.cpp solvers/ch/corners/hierarchy.cpp solvers/ch/corners/labels.cpp
              solvers/ch/corners/prepared.cpp solvers/ch/directed/core_landmarks.cpp solvers/ch/directed/hierarchy.cpp
              solvers/hpa/clusters.cpp solvers/hpa/gate_bounds.cpp solvers/landmarks.cpp solvers/taut/visibility_graph.cpp)
set(searching search/world_estimate.cpp search/world_workspace.cpp)
set(sweeping search/sweep/relaxer.cpp search/sweep/repair.cpp search/sweep/sweep.cpp search/sweep/tile_store.cpp
             search/sweep/walk.cpp agents/sweeper.cpp)
unit(solvers -O3 FOLDERS solvers WITH ${searching} WITHOUT ${wordy} ${preparing})
unit(basics -O3 FOLDERS grid search WITHOUT ${wordy} ${searching} ${sweeping})
unit(agents -O2 FOLDERS agents WITHOUT ${wordy} ${sweeping})
unit(sweeps -O3 WITH ${sweeping})
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # There, GCC takes the stack to be aligned for AVX, and does not make it so.
  target_compile_options(gridpath_sweeps_unit PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
unit(answering -O2 FOLDERS support planning protocol c WITH ${wordy} ${preparing})
foreach(name answering solvers basics sweeps agents)
  target_compile_definitions(gridpath_${name}_unit PRIVATE FMT_HEADER_ONLY)
  list(APPEND core_objects $<TARGET_OBJECTS:gridpath_${name}_unit>)
endforeach()

library(core STATIC ${core_objects})
target_compile_features(gridpath_core PUBLIC cxx_std_20)
target_link_libraries(gridpath_core PUBLIC Threads::Threads)

library(c SHARED ${core_objects})
target_link_libraries(gridpath_c PRIVATE Threads::Threads)
set_target_properties(gridpath_c PROPERTIES OUTPUT_NAME gridpath VERSION ${PROJECT_VERSION} SOVERSION 1)
if(WIN32)
  # One file, with no runtime of the compiler's to ship beside it.
  set_target_properties(gridpath_c PROPERTIES PREFIX "")
  target_link_options(gridpath_c PRIVATE -static)
elseif(NOT APPLE)
  target_link_options(gridpath_c PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
endif()

if(GRIDPATH_IO)
  include(io.cmake)
endif()
if(GRIDPATH_PYTHON_MODULE)
  include(python/python.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  include(install.cmake)
endif()
