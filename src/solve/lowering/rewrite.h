/* Logic, ranges and functions of digits, put in the plain terms that the engines are best at. */
#ifndef CRYPTA_SOLVE_LOWERING_REWRITE_H
#define CRYPTA_SOLVE_LOWERING_REWRITE_H

#include "solve/lowering/system.h"

/* Replaces the system's conditions, and may narrow its domains and make unknowns distinct. No
 * solution changes. `arena->failed` tells of failure. */
void rewrite_phrases(System *system, Arena *arena);

/* The expression without the calls that read the digits of plain words. It is the same one if it
 * has none, and NULL if memory or time ran out. */
const Expr *without_plain_calls(const Expr *expr, const DigitSet *domains, unsigned base,
                                Arena *arena);

/* Adds the conditions that keep the blanks' digits apart from the letters'. */
void require_blanks_unlike(System *system, Arena *arena);

/* The digits of an operand that is a word in the base, less the zeros that it must start with. */
typedef struct {
    const Symbol *symbols; /* NULL if it is no such word */
    size_t length;
    bool may_be_shorter; /* its first digit may be 0 too */
} PlainWord;

PlainWord plain_word(const Expr *operand, const DigitSet *domains, unsigned base);

#endif
