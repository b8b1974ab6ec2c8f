/* Turning a choice of words into a puzzle. */
#ifndef CRYPTA_GENERATE_CANDIDATE_H
#define CRYPTA_GENERATE_CANDIDATE_H

#include "generate/checker.h"

typedef struct {
    const Shape *shape;
    uint32_t words[MAX_POSITIONS]; /* by place */

    /* A sum's letter/weight form, kept up to date as words come and go. */
    bool has_weights;
    uint64_t letter_set, nonzero_set;
    int64_t weights[LETTER_BITS];
} Candidate;

/* The longest word with which a candidate's weights hold, and fit the kernels; perhaps 0. */
uint32_t longest_with_weights(const Space *space, const crypta_request *request);

/* Appends the puzzle to the output, if it is wanted. */
bool check_candidate(Checker *checker, const Candidate *candidate);

#endif
