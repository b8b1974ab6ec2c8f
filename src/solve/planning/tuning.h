/* Switches for tests and benchmarks. No solution depends on them. */
#ifndef CRYPTA_SOLVE_PLANNING_TUNING_H
#define CRYPTA_SOLVE_PLANNING_TUNING_H

#include <stddef.h>
#include <stdint.h>

/* Bit i is for pass i. */
typedef uint32_t PassSet;

typedef struct {
    PassSet passes_off; /* only passes that have a name */
    bool keeps_whole;   /* a puzzle is never divided into cases */
    double boldness;    /* above 1, passes take on searches that are too small to repay them */
} Tuning;

static inline Tuning usual_tuning(void) {
    return (Tuning){.boldness = 1};
}

size_t pass_count(void);

/* Null for a pass that no plan can do without. */
const char *pass_name(size_t pass);

#endif
