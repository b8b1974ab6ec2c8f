find_package(cmocka QUIET)
find_package(Python3 3.9 QUIET COMPONENTS Interpreter)

if(NOT cmocka_FOUND OR NOT Python3_FOUND)
  # With no tests at all, ctest would pass.
  message(STATUS "cmocka or Python 3 is missing, so the tests are not built")
  add_test(NAME dependencies COMMAND ${CMAKE_COMMAND} -E cat "the tests need cmocka and Python 3")
  return()
endif()

# The tests reach inside the library, and some replace one of its files. Their copy of it keeps its
# assertions in every kind of build.
add_library(test_support STATIC support.c brute_force.c meaning.c tree.c random_tree.c random_system.c
  step_checker.c $<TARGET_OBJECTS:crypta_checked>)
target_include_directories(test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC crypta_settings ${CMOCKA_LIBRARIES})

function(add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# Two tests stand between the library and the functions that it calls, which Apple's linker cannot do.
include(CheckLinkerFlag)
check_linker_flag(C "LINKER:--wrap=case_at" CRYPTA_CAN_WRAP)
file(GLOB programs CONFIGURE_DEPENDS test_*.c)
if(NOT CRYPTA_CAN_WRAP)
  message(STATUS "The linker has no --wrap, so test_memory and test_phrases are not built")
  list(FILTER programs EXCLUDE REGEX "/test_(memory|phrases)\\.c$")
endif()
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_test_program(${name} ${source})
endforeach()

target_sources(test_quota PRIVATE ../src/cli/quota.c)

if(CRYPTA_CAN_WRAP)
  # With chunks of no size, each allocation from an arena is one that can fail.
  target_sources(test_memory PRIVATE ../src/base/arena.c)
  target_compile_definitions(test_memory PRIVATE ARENA_CHUNK_SIZE=0)
  target_link_options(test_memory PRIVATE "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free")

  # This test watches what the search rewrites and divides.
  target_link_options(test_phrases PRIVATE "LINKER:--wrap=rewrite_phrases,--wrap=case_at")
endif()

# SIMDe stands in for the instructions, so that the AVX-512 kernel is tested on any processor.
find_path(SIMDE_DIR simde/x86/avx512.h)
if(SIMDE_DIR AND CRYPTA_ON_X86_64)
  add_library(emulated_avx512 OBJECT ../src/solve/kernels/kernel_avx512.c shims/avx512/pretend.c)
  target_include_directories(emulated_avx512 SYSTEM BEFORE PRIVATE shims/avx512)
  target_link_libraries(emulated_avx512 PRIVATE crypta_settings)
  target_compile_options(emulated_avx512 PRIVATE -Wno-psabi)
  foreach(name test_sums test_expressions)
    add_test_program(${name}_avx512 ${name}.c $<TARGET_OBJECTS:emulated_avx512>)
  endforeach()
endif()

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 ENVIRONMENT "PATH=${PROJECT_BINARY_DIR}:$ENV{PATH};CRYPTA_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

if(CRYPTA_FUZZERS)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.c)
  foreach(source ${fuzzers})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support -fsanitize=fuzzer)
  endforeach()
endif()
