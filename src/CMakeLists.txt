find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
# These name their CMake targets differently from one release to the next, or have none.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# The pages stay ordinary files, and go into the program as strings.
file(GLOB page_assets CONFIGURE_DEPENDS render/pages/*.html render/pages/*.css render/pages/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_assets})
foreach(asset IN LISTS page_assets)
  get_filename_component(name ${asset} NAME)
  file(READ ${asset} text)
  string(APPEND page_asset_cases "  if (name == \"${name}\") return R\"asset(${text})asset\";\n")
endforeach()
configure_file(render/page_assets.cpp.in page_assets.cpp @ONLY)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS
     support/*.cpp grid/*.cpp search/*.cpp solvers/*.cpp planning/*.cpp formats/*.cpp experiment/*.cpp render/*.cpp)
add_library(gridpath_library STATIC ${library_sources} ${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp)
target_include_directories(gridpath_library PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(gridpath_library SYSTEM PUBLIC ${UTFCPP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_link_libraries(gridpath_library PUBLIC fmt::fmt nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml
                      Threads::Threads yaml-cpp::yaml-cpp ZLIB::ZLIB ${ZSTD_LIBRARY})

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(gridpath main.cpp ${cli_sources})
target_compile_definitions(gridpath PRIVATE GRIDPATH_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridpath PRIVATE gridpath_library CLI11::CLI11)

# The presets that only check the code compile each layer as one unit, which is several times as quick.
set_target_properties(gridpath_library gridpath PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS library_sources cli_sources)
  file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX MATCH "^[a-z]+" layer ${path})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer})
endforeach()

include(install.cmake)
