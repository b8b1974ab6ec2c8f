#include "solve/kernels/kernel.h"

#include "base/error.h"

const Kernel *find_kernel(const char *name, crypta_error *error) {
    const Kernel *usable[3];
    size_t count = 0;
#ifdef CRYPTA_X86_KERNELS
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        usable[count++] = &avx512_kernel;
    if (__builtin_cpu_supports("avx2"))
        usable[count++] = &avx2_kernel;
#endif
#ifdef CRYPTA_NEON_KERNEL
    usable[count++] = &neon_kernel;
#endif
    usable[count++] = &portable_kernel;
    for (size_t i = 0; i < count; i++)
        if (!name || !strcmp(name, usable[i]->name))
            return usable[i];
    error_set(error, CRYPTA_BAD_INPUT, "this processor has no kernel \"%s\"; its fastest is %s",
              name, usable[0]->name);
    return nullptr;
}
