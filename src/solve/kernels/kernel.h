/* The search's hot loops, compiled once for each instruction set. */
#ifndef CRYPTA_SOLVE_KERNELS_KERNEL_H
#define CRYPTA_SOLVE_KERNELS_KERNEL_H

#include "solve/kernels/sieve.h"

typedef struct {
    const char *name;
    /* These take blocks that are not wide; the portable kernel's take any. */
    Step *step;
    Sift *sift;
} Kernel;

extern const Kernel portable_kernel, avx2_kernel, avx512_kernel, neon_kernel;

/* One child, as every kernel would make it. It may have no choices. */
Node child_node(const Level *level, Node node, unsigned digit);

/* The kernel of that name, or for null the fastest. Fails if this processor cannot run it. */
const Kernel *find_kernel(const char *name, crypta_error *error);

#endif
