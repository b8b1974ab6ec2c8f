/* Calls that read the digits of plain words, which need no call to be seen. */
#ifndef CRYPTA_SOLVE_LOWERING_PLAIN_CALLS_H
#define CRYPTA_SOLVE_LOWERING_PLAIN_CALLS_H

#include "model/expr.h"

typedef struct {
    Arena *arena;
    const DigitSet *domains;
    unsigned base;
} Speller;

/* The digits of an operand that is a word in the base, less the zeros that it must start with. */
typedef struct {
    const Symbol *symbols; /* Null if it is no such word */
    size_t length;
    bool may_be_shorter; /* its first digit may be 0 too */
} PlainWord;

PlainWord plain_word(const Speller *speller, const Expr *operand);

/* The operands as one word; none if one is no plain word, or has a length that can vary. */
PlainWord joined_word(const Speller *speller, const Expr *call);

/* The expression itself if it has no such call, and null if memory or time ran out. */
const Expr *without_plain_calls(const Speller *speller, const Expr *expr);

#endif
