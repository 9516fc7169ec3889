# Finds the libraries behind gridpath::io, and makes one target of them or lists in gridpath_io_missing the Debian
# packages of those that are missing. An installed gridpath runs this again. Their own CMake targets are not used, as
# some have none and others rename theirs from one release to the next.

function(gridpath_find_io_libraries)
  foreach(list packages missing libraries folders)
    set(${list} "")
  endforeach()
  # A library, a header, the folder that the header may be in, and the package.
  set(rows
      "fmt fmt/format.h . libfmt-dev"
      "fontconfig fontconfig/fontconfig.h . libfontconfig-dev"
      "freetype ft2build.h freetype2 libfreetype-dev"
      "fribidi fribidi.h fribidi libfribidi-dev"
      "gif gif_lib.h . libgif-dev"
      "png png.h . libpng-dev"
      "pugixml pugixml.hpp . libpugixml-dev"
      "tiff tiffio.h . libtiff-dev"
      "turbojpeg turbojpeg.h . libturbojpeg0-dev"
      "yaml-cpp yaml-cpp/yaml.h . libyaml-cpp-dev"
      "z zlib.h . zlib1g-dev"
      "zstd zstd.h . libzstd-dev")
  foreach(row IN LISTS rows)
    string(REGEX MATCH "^(.*) (.*) (.*) (.*)$" ignored "${row}")
    set(library GRIDPATH_${CMAKE_MATCH_1}_LIBRARY)
    set(folder GRIDPATH_${CMAKE_MATCH_1}_INCLUDE)
    list(APPEND packages ${CMAKE_MATCH_4})
    find_library(${library} ${CMAKE_MATCH_1})
    find_path(${folder} ${CMAKE_MATCH_2} PATH_SUFFIXES ${CMAKE_MATCH_3})
    if(NOT ${library} OR NOT ${folder})
      list(APPEND missing ${CMAKE_MATCH_4})
    endif()
    list(APPEND libraries ${${library}})
    list(APPEND folders ${${folder}})
  endforeach()
  list(JOIN missing " " missing)
  set(gridpath_io_missing "${missing}" PARENT_SCOPE)
  set(gridpath_io_packages ${packages} PARENT_SCOPE)
  if(NOT missing AND NOT TARGET gridpath::io_libraries)
    add_library(gridpath::io_libraries INTERFACE IMPORTED GLOBAL)
    target_link_libraries(gridpath::io_libraries INTERFACE ${libraries})
    target_include_directories(gridpath::io_libraries INTERFACE ${folders})
  endif()
endfunction()

gridpath_find_io_libraries()
