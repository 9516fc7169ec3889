find_package(GTest REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(gridpath_tests ${unit_sources})
target_link_libraries(gridpath_tests PRIVATE gridpath_library GTest::gtest_main)
# Tests gain little from the optimiser, and take far longer to compile with it.
target_compile_options(gridpath_tests PRIVATE -O1)
