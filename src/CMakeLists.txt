include(CheckCCompilerFlag)
include(CheckCSourceCompiles)
include(CheckIPOSupported)
include(CheckLinkerFlag)

file(GLOB library_sources CONFIGURE_DEPENDS */*.c solve/*/*.c)
list(FILTER library_sources EXCLUDE REGEX "/cli/[^/]*$|/kernel_(avx2|avx512|neon)\\.c$")
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
if(WIN32)
  set(other_system "_(libc|posix)\\.c$")
else()
  set(other_system "_windows\\.c$")
endif()
list(FILTER library_sources EXCLUDE REGEX ${other_system})
list(FILTER cli_sources EXCLUDE REGEX ${other_system})

# A theme is a file, and generate/themes.c includes a row for each.
file(GLOB themes CONFIGURE_DEPENDS generate/themes/*.txt)
foreach(path ${themes})
  cmake_path(GET path STEM name)
  string(APPEND rows "{\"${name}\", (const unsigned char[]){\n#embed \"${path}\"\n, 0}},\n")
endforeach()
file(CONFIGURE OUTPUT made/generate/theme_rows.def CONTENT "${rows}")

# A project that fetches crypta builds only what it links, unless it installs crypta too.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT CRYPTA_INSTALL AND NOT CRYPTA_TESTS)
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_library(crypta_warnings INTERFACE)
add_library(crypta_settings INTERFACE)
target_link_libraries(crypta_settings INTERFACE crypta_warnings)
target_include_directories(crypta_settings INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include
  ${CMAKE_CURRENT_BINARY_DIR}/made)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(crypta_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wvla -Wundef -Wcast-align -Wformat=2 -Wdouble-promotion $<$<BOOL:${CRYPTA_STRICT}>:-Werror>)
  # Counts need IEEE 754 arithmetic, and the order of solutions needs the same rounding everywhere.
  # These follow any inherited flags. As one group, they are not dropped as duplicates of those.
  target_compile_options(crypta_settings INTERFACE "SHELL:-fno-fast-math -ffp-contract=off -fno-trapping-math")
  # Fast math links in code that flushes tiny numbers to zero. Only a later -O undoes -Ofast there.
  target_link_options(crypta_settings INTERFACE "SHELL:-fno-fast-math -ffp-contract=off -O3"
    $<$<C_COMPILER_ID:GNU>:-fno-unsafe-math-optimizations>)
  check_c_source_compiles("int main(void) { return __i386__; }" CRYPTA_ON_I386)
  check_c_source_compiles("int main(void) { return __x86_64__; }" CRYPTA_ON_X86_64)
  check_c_source_compiles("int main(void) { return __AARCH64EL__; }" CRYPTA_ON_AARCH64)
endif()

# gcc clears and copies small structures with `rep`, which is slow to start.
if(CRYPTA_ON_X86_64 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(strategy vector_loop:512:noalign,libcall:-1:noalign)
  target_compile_options(crypta_settings INTERFACE -mmemset-strategy=${strategy} -mmemcpy-strategy=${strategy})
endif()

# gcc's usual limit on growth is spent on the reader's many small functions, before the hot path.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_link_options(crypta_settings INTERFACE --param=inline-unit-growth=200)
  target_compile_options(crypta_settings INTERFACE --param=inline-unit-growth=200)
endif()

# A kernel is chosen by asking the processor, which the run-time library of zig cannot do.
if(CRYPTA_ON_X86_64)
  check_c_source_compiles("int main(void) { return __builtin_cpu_supports(\"avx2\"); }" CRYPTA_CAN_ASK_PROCESSOR)
endif()
set(has_x86_kernels ${CRYPTA_CAN_ASK_PROCESSOR})

# gcc for Windows does not align the stack for vectors, so it needs an assembler that allows for that.
if(has_x86_kernels AND MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(unaligned -Wa,-muse-unaligned-vector-move)
  check_c_compiler_flag(${unaligned} CRYPTA_MOVES_UNALIGNED)
  set(has_x86_kernels ${CRYPTA_MOVES_UNALIGNED})
  target_compile_options(crypta_settings INTERFACE $<$<BOOL:${has_x86_kernels}>:${unaligned}>)
endif()

if(has_x86_kernels)
  list(APPEND library_sources solve/kernels/kernel_avx2.c solve/kernels/kernel_avx512.c)
  set_source_files_properties(solve/kernels/kernel_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mpopcnt")
  set_source_files_properties(solve/kernels/kernel_avx512.c PROPERTIES
    COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mavx512bw;-mavx512vl;-mpopcnt")
  target_compile_definitions(crypta_settings INTERFACE CRYPTA_X86_KERNELS)
elseif(CRYPTA_ON_AARCH64)
  list(APPEND library_sources solve/kernels/kernel_neon.c)
  target_compile_definitions(crypta_settings INTERFACE CRYPTA_NEON_KERNEL)
elseif(CRYPTA_ON_I386)
  target_compile_options(crypta_settings INTERFACE -msse2 -mfpmath=sse)
endif()

# The program has its own copy of the library's code, which is optimised across files.
add_executable(crypta ${cli_sources} ${library_sources})
target_link_libraries(crypta PRIVATE crypta_settings)
check_ipo_supported(RESULT has_ipo)
set_target_properties(crypta PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  INTERPROCEDURAL_OPTIMIZATION_RELEASE ${has_ipo})

if(WIN32)
  # The first thread gets the stack that the others have: STACK_BYTES in cli/platform.h.
  target_link_options(crypta PRIVATE LINKER:--stack,8388608)
else()
  target_compile_options(crypta PRIVATE -pthread)
  target_link_options(crypta PRIVATE -pthread)
endif()

add_library(crypta_objects OBJECT ${library_sources})
target_link_libraries(crypta_objects PRIVATE crypta_settings)
target_compile_definitions(crypta_objects PRIVATE CRYPTA_BUILDING_LIBRARY)
set_target_properties(crypta_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

if(CRYPTA_TESTS)
  add_library(crypta_checked OBJECT ${library_sources})
  target_link_libraries(crypta_checked PRIVATE crypta_settings)
  target_compile_options(crypta_checked PRIVATE -UNDEBUG)
endif()

# The soname counts changes to the layout of the public structures, and not releases.
add_library(crypta_shared SHARED $<TARGET_OBJECTS:crypta_objects>)
target_link_libraries(crypta_shared PRIVATE crypta_settings)
set_target_properties(crypta_shared PROPERTIES
  EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION 2)

# An archive hides nothing, so the objects are first linked into one whose inner names are local.
check_linker_flag(C "-Wl,--force-group-allocation" CRYPTA_CAN_MERGE_OBJECTS)
if(CRYPTA_CAN_MERGE_OBJECTS AND CMAKE_OBJCOPY AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
  list(FILTER flags INCLUDE REGEX "^-m")
  add_custom_command(OUTPUT crypta.o
    COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib -Wl,--force-group-allocation
            $<TARGET_OBJECTS:crypta_objects> -o crypta.o
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden crypta.o
    DEPENDS crypta_objects $<TARGET_OBJECTS:crypta_objects>
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(crypta_static STATIC crypta.o)
else()
  add_library(crypta_static STATIC $<TARGET_OBJECTS:crypta_objects>)
endif()
set_target_properties(crypta_static PROPERTIES EXPORT_NAME crypta LINKER_LANGUAGE C)

foreach(library crypta_static crypta_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME crypta)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(crypta::crypta ALIAS crypta_static)
add_library(crypta::shared ALIAS crypta_shared)
