/* Conditions as MiniZinc expressions over 32-bit integers. */
#ifndef CRYPTA_PRINT_MINIZINC_EXPR_H
#define CRYPTA_PRINT_MINIZINC_EXPR_H

#include "base/buffer.h"
#include "model/puzzle.h"

/* Definitions that a model needs only if it uses them. */
typedef enum {
    HELPER_WORD,
    HELPER_FLOOR,
    HELPER_ROOT,
    HELPER_FACTORIAL,
    HELPER_PRIME,
    HELPER_COUNT
} Helper;

typedef struct {
    const Puzzle *puzzle;
    Arena arena;
    bool uses[HELPER_COUNT];
    const char *obstacle; /* why the last text could not be made */
} Translator;

/* The text lives in the translator's arena; NULL if there is an obstacle. */
const char *translate_condition(Translator *translator, const Condition *condition);
const char *translate_goal(Translator *translator, const Expr *goal);

void print_variable(Buffer *out, const Puzzle *puzzle, size_t unknown);

#endif
