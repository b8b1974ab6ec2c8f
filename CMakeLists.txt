cmake_minimum_required(VERSION 4.4)

file(STRINGS include/crypta/common.h version_line REGEX "define CRYPTA_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(crypta VERSION ${version} DESCRIPTION "Solve, generate and explain cryptarithms" LANGUAGES C)

# Packaged cross compilers are a release behind.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16
   AND NOT (CMAKE_CROSSCOMPILING AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 15))
  message(FATAL_ERROR "crypta is written in C23 and needs GCC 16, not ${CMAKE_C_COMPILER_VERSION}")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(CRYPTA_TESTS "Build the tests, the example and the benchmark's programs" ${PROJECT_IS_TOP_LEVEL})
option(CRYPTA_INSTALL "Make rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(CRYPTA_STRICT "Treat warnings as errors" OFF)
option(CRYPTA_FUZZERS "Build the libFuzzer targets, with clang" OFF)

set(CMAKE_C_STANDARD 23)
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
