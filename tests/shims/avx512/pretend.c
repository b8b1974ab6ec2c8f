/* Replaces src/solve/kernels/kernel.c, so that the emulated kernel is there on any processor. */
#include "base/error.h"
#include "solve/kernels/kernel.h"

const Kernel *find_kernel(const char *name, crypta_error *error) {
    if (!name || !strcmp(name, avx512_kernel.name))
        return &avx512_kernel;
    error_set(error, CRYPTA_BAD_INPUT, "no such kernel");
    return strcmp(name, portable_kernel.name) ? nullptr : &portable_kernel;
}
