# find_package(gridpath) gives gridpath::core and gridpath::c, which need no other library, and gridpath::io where
# its libraries are installed. With COMPONENTS io, a missing one is an error.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/gridpath-core.cmake)

set(gridpath_io_missing "a gridpath that was built with GRIDPATH_IO")
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/gridpath-io.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/io_libraries.cmake)
endif()
if(NOT gridpath_io_missing)
  include(${CMAKE_CURRENT_LIST_DIR}/gridpath-io.cmake)
elseif(gridpath_FIND_REQUIRED_io)
  set(gridpath_FOUND FALSE)
  set(gridpath_NOT_FOUND_MESSAGE "gridpath::io needs ${gridpath_io_missing}")
endif()
