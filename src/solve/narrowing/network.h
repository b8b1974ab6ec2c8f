/* The conditions as small rules, each on the unknowns of about one column. Threads share one. */
#ifndef CRYPTA_SOLVE_NARROWING_NETWORK_H
#define CRYPTA_SOLVE_NARROWING_NETWORK_H

#include "solve/lowering/columnwise.h"

/* A multiple's carry is bounded by this many digits below its column. */
enum { TAIL_LENGTH = 3 };

/* A fraction with this many bits gives exact carries for such a tail in any base. */
enum { FRACTION_BITS = 48 };

typedef enum { RULE_COLUMN, RULE_MULTIPLE, RULE_CONDITION } RuleKind;

typedef struct {
    RuleKind kind;
    uint32_t unknown_count; /* but for the minor ones */
    union {
        struct {
            const Column *column;
            uint32_t carry; /* the number of its carry in; its carry out has the next */
            uint8_t slack;  /* what the column may leave over */
            bool is_first, is_last;
            bool has_products, has_lone_blanks; /* some column of its equation has */
        };
        /* One column of `word * digit = product`. These are indices of digit sets. */
        struct {
            Symbol digit, own, result;
            Symbol tail[TAIL_LENGTH]; /* highest first */
            bool is_tail_cut;         /* the word goes on below it */
        };
        const Expr *condition;
    };
} LocalRule;

/* The rules of one unknown. The slow ones come after the others, and then the minor ones, for which
 * it does not count as open. Both want to know only when it is set. */
typedef struct {
    uint32_t *rules;
    uint32_t first_slow, first_minor, count;
    bool
        is_computed; /* a blank that only a multiple has; it is worked out last, and not searched */
    bool is_lone;    /* a blank that is only added, in one column at the most */
} Watchers;

typedef struct {
    const System *system;
    const Columnwise *conditions;
    LocalRule *rules;
    size_t rule_count, carry_count;
    Watchers *watchers; /* by unknown */
    Symbol *letters;    /* the unknowns that must differ */
    size_t letter_count;
    Symbol *searched; /* the unknowns that are not computed, with the lone ones last */
    size_t searched_count, first_lone;
    size_t most_totals;    /* that a column with lone blanks can come to, once the others are set */
    uint64_t tail_unit;    /* the last place of a tail, as a fraction that is rounded up */
    uint8_t *residues;     /* of each number below the base's square */
    DigitSet *multipliers; /* at digit * base + residue: the digits that give it that residue */
} Network;

/* These take long and seldom narrow anything, so they wait until the others are done. */
static inline bool is_slow(const LocalRule *rule) {
    return rule->kind == RULE_CONDITION || (rule->kind == RULE_COLUMN && rule->has_products);
}

/* Null if memory ran out. */
const Network *network_build(const System *system, const Columnwise *conditions, Arena *arena);

/* The digit sets of the unknowns are followed by one for each written digit. */
static inline Symbol set_index(const System *system, Symbol symbol) {
    return is_written(symbol) ? (Symbol)(system->unknown_count + symbol - WRITTEN) : symbol;
}

/* Column 0 is the units, and zeros stand above the word. */
static inline Symbol set_in_column(const System *system, const Expr *word, size_t column) {
    return set_index(system, column < word->length ? symbol_in_column(word, column) : WRITTEN);
}

#endif
