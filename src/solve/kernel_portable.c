#include "solve/kernel.h"
#include "solve/lanes_scalar.h"

#include "solve/sieve_checks.h"
#include "solve/step.h"

const Kernel portable_kernel = {"portable", step, sift};
