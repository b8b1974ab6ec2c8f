/* Cutting words and putting them together. Like the model's builders, these accept and give null
 * when memory has run out. */
#ifndef CRYPTA_LAYOUT_WORDS_H
#define CRYPTA_LAYOUT_WORDS_H

#include "base/integer.h"
#include "model/puzzle.h"

/* The `length` symbols of a word that end `shift` columns from its units. */
Expr *slice(Arena *arena, const Expr *word, size_t shift, size_t length);

/* `word` with `count` more symbols after it: those at `more`, or else zeros. */
Expr *extended(Arena *arena, const Expr *word, const Symbol *more, size_t count);

/* The value in written digits, under a minus if it is negative. */
Expr *word_for(Arena *arena, Integer value, unsigned base);

/* Whether the symbols are all `symbol`. */
bool is_run_of(const Symbol *symbols, size_t length, Symbol symbol);

static inline bool is_written_zero(const Expr *word) {
    return is_run_of(word->symbols, word->length, WRITTEN);
}

static inline bool is_letter_symbol(const Puzzle *puzzle, Symbol symbol) {
    return !is_written(symbol) && !is_blank(&puzzle->unknowns[symbol]);
}

bool may_be_equal(const Puzzle *puzzle, Symbol a, Symbol b);

static inline bool is_column_sign(Operator sign) {
    return sign == OP_ADD || sign == OP_SUBTRACT || sign == OP_MULTIPLY;
}

bool is_pair_of_words(const Expr *expr, Operator join);

/* A side in brackets is never read as the rows of a working. */
void put_in_brackets(Arena *arena, Expr *sum);

/* A list that is being built. Start from {}. */
typedef struct {
    Expr *first, *last;
} Operands;

/* Appends a copy. */
void add_operand(Arena *arena, Operands *operands, Operator join, const Expr *operand);

/* An expression of that kind, or the operand itself if it is the only one. */
Expr *join_operands(Arena *arena, const Operands *operands, ExprKind kind);

#endif
