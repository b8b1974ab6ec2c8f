/* The ways to go on from some notes, the most promising first. */
#ifndef CRYPTA_EXPLAIN_OPTIONS_H
#define CRYPTA_EXPLAIN_OPTIONS_H

#include "explain/chain.h"

enum { MOST_OPTIONS = 24 };

/* A step, a split, or the one and then the other. With neither, it takes every step there is. */
typedef struct {
    bool has_step;
    Use step;
    int unknown;  /* to split on, or NOBODY */
    size_t guess; /* at the length of what follows; it only serves to compare */
} Option;

typedef struct {
    Option options[MOST_OPTIONS + 1];
    size_t count;
} Menu;

typedef enum {
    BEST_SPLIT,  /* just the one that looks best */
    BEST_OPTION, /* the same, but a step may narrow its unknown first */
    SEVERAL_SPLITS,
    SEVERAL_OPTIONS /* each step that decides something, and the best few of the rest */
} Choice;

void list_options(Ladder *ladder, Notes *notes, Goal goal, Choice choice, Menu *menu);

/* Puts the option among the first `count`, after those with no greater guess. */
void insert_option(Option *options, size_t count, Option option);

#endif
