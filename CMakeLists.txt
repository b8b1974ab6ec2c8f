cmake_minimum_required(VERSION 3.18)

file(STRINGS include/crypta/common.h version_line REGEX "define CRYPTA_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(crypta VERSION ${version} DESCRIPTION "Solve, generate and explain cryptarithms" LANGUAGES C)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(top_level ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
else()
  set(top_level OFF)
endif()

option(CRYPTA_TESTS "Build the tests, the example and the benchmark's programs" ${top_level})
option(CRYPTA_INSTALL "Make rules for installing and packaging" ${top_level})
option(CRYPTA_STRICT "Treat warnings as errors" OFF)
option(CRYPTA_FUZZERS "Build the libFuzzer targets, with clang" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

include(GNUInstallDirs)
add_subdirectory(src)

if(CRYPTA_INSTALL)
  add_subdirectory(src/packaging)
endif()

if(CRYPTA_TESTS)
  enable_testing()
  add_executable(example_solve examples/solve.c)
  target_link_libraries(example_solve PRIVATE crypta::crypta crypta_warnings)
  add_subdirectory(bench)
  add_subdirectory(tests)
endif()
