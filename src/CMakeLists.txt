include(CheckCSourceCompiles)
include(CheckIPOSupported)
include(CheckIncludeFile)

file(GLOB library_sources CONFIGURE_DEPENDS */*.c)
list(FILTER library_sources EXCLUDE REGEX "/cli/[^/]*$|/kernel_(avx2|avx512|neon)\\.c$")
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)

add_library(crypta_settings INTERFACE)
target_include_directories(crypta_settings INTERFACE . ../include)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Estimates and bounds must round alike everywhere, or the order of solutions would differ.
  target_compile_options(crypta_settings INTERFACE
    -ffp-contract=off -fno-trapping-math
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wvla -Wundef -Wcast-align -Wformat=2 -Wdouble-promotion $<$<BOOL:${CRYPTA_STRICT}>:-Werror>)
  check_c_source_compiles("int main(void) { return __i386__; }" CRYPTA_ON_I386)
  check_c_source_compiles("int main(void) { return __x86_64__; }" CRYPTA_ON_X86_64)
  check_c_source_compiles("int main(void) { return __AARCH64EL__; }" CRYPTA_ON_AARCH64)
endif()

# gcc for Windows does not align the stack for 32-byte vectors.
if(CRYPTA_ON_X86_64 AND NOT MINGW)
  list(APPEND library_sources solve/kernel_avx2.c solve/kernel_avx512.c)
  set_source_files_properties(solve/kernel_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mpopcnt")
  set_source_files_properties(solve/kernel_avx512.c PROPERTIES
    COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mavx512bw;-mavx512vl;-mpopcnt")
  target_compile_definitions(crypta_settings INTERFACE CRYPTA_X86_KERNELS)
elseif(CRYPTA_ON_AARCH64)
  list(APPEND library_sources solve/kernel_neon.c)
  target_compile_definitions(crypta_settings INTERFACE CRYPTA_NEON_KERNEL)
elseif(CRYPTA_ON_I386)
  target_compile_options(crypta_settings INTERFACE -msse2 -mfpmath=sse)
endif()

# The tests reach inside the library, so they have it with every symbol visible.
add_library(crypta_internals STATIC EXCLUDE_FROM_ALL ${library_sources})
target_link_libraries(crypta_internals PUBLIC crypta_settings)

# The program has its own copy of the library's code, which is optimised across files.
add_library(crypta_objects OBJECT ${library_sources})
target_link_libraries(crypta_objects PUBLIC crypta_settings)

add_executable(crypta ${cli_sources})
target_link_libraries(crypta PRIVATE crypta_objects)
set_target_properties(crypta PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

check_include_file(threads.h CRYPTA_HAVE_THREADS)
if(CRYPTA_HAVE_THREADS)
  find_package(Threads REQUIRED)
  target_link_libraries(crypta PRIVATE Threads::Threads)
  target_compile_definitions(crypta PRIVATE CRYPTA_HAVE_THREADS)
endif()

check_ipo_supported(RESULT has_ipo)
set_target_properties(crypta crypta_objects PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${has_ipo})
