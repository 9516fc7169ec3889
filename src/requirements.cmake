# Finds all that this build needs, so that one error can name everything that is missing.

find_package(Threads REQUIRED)
set(missing "")

# The core needs only headers, so nothing that links it needs these.
add_library(gridpath_helpers INTERFACE)
set(headers fast_float/fast_float.h fmt/format.h nlohmann/json.hpp utf8.h xxhash.h)
set(packages libfast-float-dev libfmt-dev nlohmann-json3-dev libutfcpp-dev libxxhash-dev)
foreach(header package IN ZIP_LISTS headers packages)
  string(MAKE_C_IDENTIFIER GRIDPATH_${header} variable)
  find_path(${variable} ${header} PATH_SUFFIXES utf8cpp)
  if(NOT ${variable})
    list(APPEND missing ${package})
  elseif(CMAKE_CROSSCOMPILING)
    # These may be the host's own, whose folder must come after the target's C library.
    target_compile_options(gridpath_helpers INTERFACE "SHELL:-idirafter ${${variable}}")
  else()
    target_include_directories(gridpath_helpers SYSTEM INTERFACE ${${variable}})
  endif()
endforeach()

if(GRIDPATH_IO)
  include(io_libraries.cmake)
  string(REPLACE " " ";" packages "${gridpath_io_missing}")
  list(APPEND missing ${packages})
endif()

if(GRIDPATH_PYTHON_MODULE)
  find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
  if(NOT Python_FOUND)
    list(APPEND missing python3-dev)
  endif()
endif()

if(missing)
  list(REMOVE_DUPLICATES missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR "Some libraries are missing. On Debian or Ubuntu, run this; for other systems, see docs/install.md.\n"
                      " sudo apt-get install ${missing}\n")
endif()
