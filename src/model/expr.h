/* The one tree for values, conditions and statements. */
#ifndef CRYPTA_MODEL_EXPR_H
#define CRYPTA_MODEL_EXPR_H

#include "model/operators.h"

/* The index of an unknown, or WRITTEN plus a digit. */
typedef uint16_t Symbol;

enum { WRITTEN = 8192 };

typedef enum : uint8_t {
    EXPR_WORD,
    EXPR_NUMBER, /* written digits that are decimal in every base */
    EXPR_BASED,  /* a word in a base of its own */
    EXPR_GROUP,  /* parentheses */
    /* These apply their `op` to one operand, or to all if it reads digits. */
    EXPR_PREFIXED,
    EXPR_POSTFIXED,
    EXPR_CALL,
    /* These have several operands, each tied by its `join` to those before. */
    EXPR_POWER,
    EXPR_PRODUCT,
    EXPR_SUM,
    EXPR_CHAIN,
    EXPR_ALL,
    EXPR_ANY,
    EXPR_LIST, /* a call that takes its operands in turn; the first has the join too */
    /* These are pieces of a layout on one line. They are drawn, and have no value. */
    EXPR_PADDED, /* a row, and the symbols that fill it out to the units */
    EXPR_ADDED,  /* a further row of a long multiplication: `+ ROW` */
    EXPR_TAKEN,  /* a step of a division or a root: `- ROW = REST` */
    EXPR_SIGNS   /* a grid's row of signs, which are the joins of its empty operands */
} ExprKind;

typedef struct Expr Expr;
struct Expr {
    ExprKind kind;
    Operator op, join;
    bool quoted : 1; /* a number that was written so */
    bool may_start_with_zero : 1;
    bool is_seen_in_rows : 1; /* a condition on a digit, which a drawing shows by its row */
    bool is_whole_number : 1; /* a group that is drawn as the letter of a WholeNumber */
    bool is_range : 1;        /* the two bounds of one, which are drawn as `N in 1..99` */
    bool is_nested : 1;       /* a chain of three sides or more, within logic or parentheses */
    uint8_t base;             /* of an EXPR_BASED */
    uint32_t length;          /* of a word, a number or a padding */
    const Symbol *symbols;    /* most significant first */
    Expr *first;              /* operand */
    Expr *next;               /* operand of the same parent, statement or condition */
};

/* Builders return null when memory runs out, and accept null; `arena.failed` tells. */
Expr *expr_around(Arena *arena, ExprKind kind, Expr *first);
Expr *expr_unary(Arena *arena, Operator op, const Expr *operand);
Expr *expr_pair(Arena *arena, const Expr *left, Operator join, const Expr *right);
Expr *expr_decimal(Arena *arena, const char *digits, size_t length);

static inline Expr *expr_word(Arena *arena, const Symbol *symbols, size_t length) {
    Expr *word = ARENA_NEW(arena, Expr, 1);
    if (word)
        *word = (Expr){.kind = EXPR_WORD, .length = (uint32_t)length, .symbols = symbols};
    return word;
}

/* In decimal, and negated if it is below 0. It does not outlast the arena's time. */
Expr *expr_integer(Arena *arena, Integer integer);

/* An operand is linked to the next, so a new parent needs its own copy. */
Expr *expr_copy(Arena *arena, const Expr *operand, Operator join, Expr *next);

/* A copy in which each nested `A < B < C` is `A < B and B < C`. */
Expr *expr_with_chains_split(Arena *arena, const Expr *expr);

static inline Expr *expr_count(Arena *arena, size_t count) {
    return expr_integer(arena, integer_of((int64_t)count));
}

/* Start with only the arena. */
typedef struct {
    Arena *arena;
    Expr *first, *last;
} ExprList;

void append_copy(ExprList *list, const Expr *expr);

/* Whether the expression is two operands tied by `join`. */
bool is_pair(const Expr *expr, Operator join);

/* Calls `take` with each operand that the expression adds or takes away, through any parentheses,
 * and with `times` or its negative. It fails as soon as `take` does. */
bool each_addend(const Expr *expr, int times, bool (*take)(void *, const Expr *, int times),
                 void *context);

/* Sets `used[i]` for each unknown in `expr`, which may be null. */
void mark_unknowns(const Expr *expr, bool *used);

static inline const Expr *ungrouped(const Expr *expr) {
    while (expr->kind == EXPR_GROUP)
        expr = expr->first;
    return expr;
}

static inline size_t operand_count(const Expr *expr) {
    size_t count = 0;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        count++;
    return count;
}

static inline unsigned base_of(const Expr *word, unsigned puzzles_base) {
    return word->kind == EXPR_WORD ? puzzles_base : word->kind == EXPR_NUMBER ? 10 : word->base;
}

/* Whether it is true or false, and not a number. */
static inline bool is_condition(const Expr *expr) {
    expr = ungrouped(expr);
    return has_trait(expr->op, IS_TEST) || (expr->kind >= EXPR_CHAIN && expr->kind <= EXPR_ANY);
}

/* A condition that is not a group is a predicate, a chain of two sides, or logic. */
static inline Operator test_of(const Expr *condition) {
    return condition->op ? condition->op : condition->first->next->join;
}

/* Side 0 is the left one. */
static inline const Expr *side_of(const Expr *condition, bool side) {
    return side ? condition->first->next : condition->first;
}

static inline bool is_comparison(const Expr *condition) {
    return condition->kind == EXPR_CHAIN;
}

static inline bool is_call(Operator op) {
    return operators[op].kind == EXPR_CALL || operators[op].kind == EXPR_LIST;
}

static inline bool is_predicate(Operator op) {
    return operators[op].kind == EXPR_CALL && has_trait(op, IS_TEST);
}

/* A comparison, or a predicate that does not read digits. */
static inline bool is_simple_test(const Expr *expr) {
    return is_comparison(expr) || (is_predicate(expr->op) && !has_trait(expr->op, READS_DIGITS));
}

static inline bool is_written(Symbol symbol) {
    return symbol >= WRITTEN;
}

static inline unsigned symbol_digit(Symbol symbol, const uint8_t *digits) {
    return is_written(symbol) ? (unsigned)(symbol - WRITTEN) : digits[symbol];
}

/* Column 0 is the units. */
static inline Symbol symbol_in_column(const Expr *word, size_t column) {
    return word->symbols[word->length - 1 - column];
}

#endif
