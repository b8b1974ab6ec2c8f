/* Finding and counting the solutions of a parsed puzzle. */
#ifndef CRYPTA_SOLVE_H
#define CRYPTA_SOLVE_H

#include <crypta/puzzle.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CRYPTA_SORTED_SOLUTIONS = 1000, /* up to this many come in ascending order */
    CRYPTA_COUNT_SIZE = 7400        /* holds 64^4096 in decimal */
};

/* Working memory, reused from puzzle to puzzle. Use one for each thread. */
typedef struct crypta_solver crypta_solver;

/* `kernel` is "portable", "avx2", "avx512", "neon", or NULL for the fastest that the processor
 * has. Every kernel gives the same solutions in the same order. For tests and benchmarks, passes of
 * the planner to leave out may follow, as in "avx2,beam,merge". Returns NULL after an error. */
CRYPTA_API crypta_solver *crypta_solver_new(const char *kernel, crypta_error *error);
CRYPTA_API void crypta_solver_free(crypta_solver *solver);

/* Gives timeouts a clock that never jumps, which ISO C may lack. It returns seconds from any start,
 * and may be called on a runner's threads. NULL restores ISO C's clock. */
CRYPTA_API void crypta_solver_set_clock(crypta_solver *solver, double (*seconds)(void));

/* The name, a constant string, of the kernel that crypta_solver_new would use; or NULL. */
CRYPTA_API const char *crypta_kernel_name(const char *kernel, crypta_error *error);

/* {0} counts every solution on the calling thread. */
typedef struct {
    uint64_t limit;       /* stop at this many solutions; 0 for all */
    double timeout;       /* seconds; 0 for none */
    uint64_t node_limit;  /* like a timeout, but repeatable; it keeps the search on one thread */
    crypta_runner runner; /* threads and shards for a hard puzzle */

    /* Gets `count` solutions, one after another, each with one digit for each unknown. They are
     * lent for the call. Calls never overlap. Returning false stops the search. */
    bool (*on_solutions)(void *context, const uint8_t *digits, size_t count);

    /* An optional pair, which lets a runner's threads share the work of printing. Once
     * on_solutions has had some, others may go to `render` instead, on several threads at once,
     * and its text then reaches `on_text` in their place. */
    void (*render)(void *context, const uint8_t *digits, size_t count, crypta_buffer *text);
    bool (*on_text)(void *context, const char *text, size_t size);
    void *context;
} crypta_search;

typedef struct {
    const char *value; /* in decimal, as "7" or "-7/2"; or "undefined", which comes last */
    uint64_t count;
    const char *const *further_values; /* one for each of the rules' `further_shows` */
} crypta_value_count;

/* The solver owns what the pointers refer to, until its next use. */
typedef struct {
    uint64_t count; /* UINT64_MAX if there are that many or more */
    char exact_count[CRYPTA_COUNT_SIZE];
    bool complete; /* the search ran to its end */
    bool timed_out;
    const char *best; /* the goal's value, if the rules have a goal and it has a value */
    const crypta_value_count *values; /* of the rules' `show`, ascending */
    size_t value_count;
    uint64_t nodes;
} crypta_result;

/* Fails if a value passes a limit or memory runs out, perhaps after giving some solutions. */
CRYPTA_API bool crypta_solve(crypta_solver *solver, const crypta_puzzle *puzzle,
                             const crypta_search *search, crypta_result *result,
                             crypta_error *error);

#ifdef __cplusplus
}
#endif
#endif
