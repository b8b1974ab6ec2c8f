/* What an answer says about a puzzle's unknowns, before any of it is judged. */
#ifndef CRYPTA_MARK_CLAIMS_H
#define CRYPTA_MARK_CLAIMS_H

#include "model/puzzle.h"

/* Any larger number is read as this, which is past every digit and every range. */
static constexpr int64_t HUGE_CLAIM = 1'000'000'000'000'000'000;

typedef struct {
    Symbol unknown; /* of a whole number, its first place */
    int64_t value;
} Claim;

/* A number that cannot stand for its word, whatever the letters are. */
typedef struct {
    const Expr *word;        /* Null if every number fits */
    size_t length;           /* of the number */
    unsigned written, digit; /* with the right length: the word's digit, and the one in its place */
} Misfit;

typedef struct {
    Claim *list; /* in the order of the text */
    size_t count;
    Misfit misfit;        /* the first */
    bool has_calculation; /* and not only assignments */
    bool has_gaps;        /* a letter or a blank is left standing */
    /* The places where two neighbours in a sum or a product could change places. */
    size_t swap_count;
    size_t free_swap_count; /* the first so many, where either order is right */
    size_t swap;            /* the one that is read the other way round, from 1; or 0 */
} Claims;

/* Of `claims`, only `swap` must be set beforehand. The claims live in the arena. */
bool read_claims(const Puzzle *puzzle, const char *text, size_t size, Arena *arena, Claims *claims,
                 crypta_error *error);

#endif
