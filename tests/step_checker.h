/* Derives each step of a sum's explanation again, from only the columns that it cites and the
 * candidates before it. It shares no code with the library. */
#ifndef CRYPTA_TESTS_STEP_CHECKER_H
#define CRYPTA_TESTS_STEP_CHECKER_H

#include <crypta/explain.h>

enum { SUM_TERMS = 5, SUM_WIDTH = 12, SUM_UNKNOWNS = 40 };
enum { MOST_STEP_WORDS = 40, MOST_STEP_COLUMNS = 3 };

/* A word has capitals, written digits and `?` for blanks. None starts with a written 0 against the
 * rules. */
typedef struct {
    size_t term_count;
    char words[SUM_TERMS + 1][SUM_WIDTH + 1]; /* the terms, and then the total */
    bool is_subtracted[SUM_TERMS];
    unsigned base;
    uint64_t digits; /* that a letter or a blank may have */
    bool repeats, leading_zeros, no_lone_zero;
    char given_letter; /* or 0 */
    unsigned given_digit;
} PlainSum;

typedef struct {
    const char *fault; /* Null if every step follows */
    size_t step;       /* that has the fault; the number of steps if the ending has it */
} StepVerdict;

StepVerdict check_steps(const PlainSum *sum, const crypta_explanation *explanation);

/* It stands apart, so that a long step hides no fault of reasoning after it. The closing list of
 * solutions has a test of its own. */
StepVerdict check_lengths(const crypta_explanation *explanation);

size_t words_in(const char *text);
bool has_rule(const crypta_step *step, const char *rule);

#endif
