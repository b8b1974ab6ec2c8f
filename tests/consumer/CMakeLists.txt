# A project that uses crypta: an installed one, or with CRYPTA_URL one that it fetches.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES C)

if(CRYPTA_URL)
  include(FetchContent)
  FetchContent_Declare(crypta GIT_REPOSITORY ${CRYPTA_URL} GIT_TAG ${CRYPTA_TAG})
  FetchContent_MakeAvailable(crypta)
else()
  find_package(crypta 1 REQUIRED)
endif()

add_executable(with_static ../../examples/solve.c)
target_link_libraries(with_static PRIVATE crypta::crypta)
add_executable(with_shared ../../examples/solve.c)
target_link_libraries(with_shared PRIVATE crypta::shared)
