cmake_minimum_required(VERSION 3.22)
project(gridpath VERSION 1.2.0 DESCRIPTION "Fast, honest pathfinding on grids" LANGUAGES C CXX)

include(GNUInstallDirs)

option(GRIDPATH_IO "Build gridpath::io and the command, which need the file and picture libraries" ${PROJECT_IS_TOP_LEVEL})
option(GRIDPATH_PYTHON_MODULE "Build the Python module, which needs nanobind and GRIDPATH_IO" OFF)
option(GRIDPATH_UNITS "Compile a few large units; OFF is quicker after a change to one file" ON)
option(GRIDPATH_WERROR "Treat compiler warnings as errors" OFF)
option(GRIDPATH_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
set(GRIDPATH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests, if GoogleTest is installed" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # Optimised, as in a release, for a project that names no build type.
  add_compile_definitions(NDEBUG)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR MSVC)
  message(FATAL_ERROR "gridpath needs GCC or Clang. With another compiler, use gridpath.dll: see docs/library.md")
endif()
# Without fused multiply-add, costs come out the same on every processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
                    $<$<BOOL:${GRIDPATH_WERROR}>:-Werror>)
if(GRIDPATH_SANITIZE)
  add_compile_options(-fsanitize=${GRIDPATH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GRIDPATH_SANITIZE})
endif()

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128 -fno-rtti -fno-threadsafe-statics)
  add_link_options(-fwasm-exceptions -msimd128)
  add_compile_definitions(FMT_STATIC_THOUSANDS_SEPARATOR=44 JSON_NO_IO)
endif()

# In a conda environment, its headers go before the system's, to match its libraries.
list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})

add_subdirectory(src)
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING AND GRIDPATH_IO)
  enable_testing()
  add_subdirectory(tests)
endif()
