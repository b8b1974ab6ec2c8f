/* Gives the AVX-512 kernel SIMDe's portable intrinsics in place of the processor's. */
#ifndef CRYPTA_TESTS_IMMINTRIN_H
#define CRYPTA_TESTS_IMMINTRIN_H

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define __mmask16 simde__mmask16

#endif
