# The tests see the internal headers too.
add_library(gridpath_insides INTERFACE)
target_link_libraries(gridpath_insides INTERFACE gridpath_io gridpath_helpers gridpath::io_libraries)

find_package(GTest)
if(GTest_FOUND)
  file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
  file(GLOB reference_sources CONFIGURE_DEPENDS unit/*reference.cpp)
  list(REMOVE_ITEM unit_sources ${reference_sources})
  # Brute force is most of the tests' work, and none of the product, so it is spared the slow sanitizers.
  add_library(gridpath_reference STATIC ${reference_sources})
  target_link_libraries(gridpath_reference PUBLIC gridpath_insides GTest::gtest)
  target_compile_options(gridpath_reference PRIVATE -O2 -fno-sanitize=address,undefined)
  add_executable(gridpath_tests ${unit_sources})
  target_link_libraries(gridpath_tests PRIVATE gridpath_reference GTest::gtest_main)
  # Tests gain little from more of the optimiser, and take far longer to compile with it.
  target_compile_options(gridpath_tests PRIVATE -O1)
  set_target_properties(gridpath_tests gridpath_reference PROPERTIES UNITY_BUILD ${GRIDPATH_UNITS} UNITY_BUILD_BATCH_SIZE 5)
  foreach(shard RANGE 3)
    add_test(NAME unit_${shard} COMMAND gridpath_tests --gtest_brief=1)
    set_tests_properties(unit_${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
  endforeach()
  add_test(NAME unit_threads COMMAND gridpath_tests --gtest_brief=1 --gtest_filter=Threads.*)
endif()

# The interpreter that the package manager installs modules for, which need not be first on the path.
find_program(GRIDPATH_PYTHON python3 HINTS $ENV{CONDA_PREFIX}/bin)
file(GLOB end_to_end CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file IN LISTS end_to_end)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME ${name} COMMAND ${GRIDPATH_PYTHON} -B -m unittest -v ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(${name} PROPERTIES
                       ENVIRONMENT "GRIDPATH_BINARY=$<TARGET_FILE:gridpath>;GRIDPATH_SANITIZE=${GRIDPATH_SANITIZE}")
endforeach()
# These build the project again, each in its own way.
set_tests_properties(test_install test_library test_python_install test_windows PROPERTIES LABELS packaging)
set_tests_properties(test_javascript test_playground PROPERTIES LABELS js)

# Boost.Graph is headers alone.
find_path(BOOST_GRAPH_INCLUDE_DIR boost/graph/astar_search.hpp)
if(BOOST_GRAPH_INCLUDE_DIR)
  add_executable(boost_astar EXCLUDE_FROM_ALL bench/boost_astar.cpp)
  target_include_directories(boost_astar SYSTEM PRIVATE ${BOOST_GRAPH_INCLUDE_DIR})
  target_link_libraries(boost_astar PRIVATE gridpath_insides)
  add_dependencies(boost_astar gridpath library_calls game_ticks colony)
endif()

foreach(program library_calls game_ticks colony)
  add_executable(${program} EXCLUDE_FROM_ALL bench/${program}.cpp)
  target_link_libraries(${program} PRIVATE gridpath::io)
endforeach()

if(GRIDPATH_FUZZ)
  # Only so that clang-tidy sees them.
  file(GLOB javascript_sources CONFIGURE_DEPENDS ../src/js/*.cpp)
  add_library(gridpath_javascript OBJECT EXCLUDE_FROM_ALL ${javascript_sources})
  set_target_properties(gridpath_javascript PROPERTIES UNITY_BUILD ON)
  target_link_libraries(gridpath_javascript PRIVATE gridpath_insides)
  target_compile_options(gridpath_javascript PRIVATE -Wno-unknown-attributes)

  add_executable(gridpath_fuzz EXCLUDE_FROM_ALL fuzz/targets.cpp)
  target_link_libraries(gridpath_fuzz PRIVATE gridpath_insides)
  target_link_options(gridpath_fuzz PRIVATE -fsanitize=fuzzer)
  add_dependencies(gridpath_fuzz gridpath)
endif()
