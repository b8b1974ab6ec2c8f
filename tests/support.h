/* What the test programs share. */
#ifndef CRYPTA_TESTS_SUPPORT_H
#define CRYPTA_TESTS_SUPPORT_H

#include "base/bits.h"
#include "base/buffer.h"
#include "base/random.h"

#include <crypta/crypta.h>

/* cmocka needs these first. */
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A group setup: it picks a UTF-8 locale. */
int use_utf8(void **state);

/* How many random cases to run: `usual`, times CRYPTA_TEST_SCALE if that is set. */
uint64_t case_count(uint64_t usual);

/* A number below `bound`, from a Random. */
unsigned choose(void *random, unsigned bound);
unsigned pick(Random *random, unsigned least, unsigned most);
bool one_in(Random *random, unsigned chances);

/* Random rules, for a base. */
crypta_rules random_rules(Random *random, unsigned base);

/* The caller frees it. The test fails if the text is refused. */
crypta_puzzle *parsed(const char *text, const crypta_rules *rules);

/* The test fails unless the text is refused. */
crypta_error refusal(const char *text, const crypta_rules *rules);

crypta_result solved(const char *text, const crypta_rules *rules);

/* Returns the count, and lists into `rows` unless that is null. The test fails if the search
 * does.
 */
uint64_t run_search(crypta_solver *solver, const crypta_puzzle *puzzle, crypta_search how,
                    Buffer *rows);

/* Sorts the puzzle's solutions in `rows`, and compares them with `expected`. */
bool same_when_sorted(Buffer *rows, const Buffer *expected, const crypta_puzzle *puzzle);

/* For crypta_solver_new. Backtracking still takes a puzzle that the engine cannot. */
#define ONLY_BACKTRACKING ",lattice,narrowing"
#define ONLY_LATTICE ",backtracking,narrowing"
#define ONLY_NARROWING ",backtracking,lattice"

/* Checks the listing, count and shards of every kernel and engine against `expected`: rows of
 * digits, ascending. */
void assert_solutions(const char *text, const crypta_rules *rules, const Buffer *expected);

/* The same for one solver, and with a limit too. A failure names it as `way`. */
void assert_solver_finds(crypta_solver *solver, const char *way, const char *text,
                         const crypta_rules *rules, const Buffer *expected);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("\"%s\" lacks \"%s\"", text, part);                                           \
    } while (0)

#endif
