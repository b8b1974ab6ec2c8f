/* Where a puzzle's words go when it is set as on paper: a table, with an entry for each field of
 * each line. */
#ifndef CRYPTA_DRAW_FIGURE_H
#define CRYPTA_DRAW_FIGURE_H

#include "model/puzzle.h"

/* A word, a sign, a stretch of rule, or nothing. It stands at the right of its field. */
typedef struct {
    const Expr *word;
    const char *sign;
    uint32_t length; /* in cells; without a word, that of the rule */
    uint32_t shift;  /* empty cells on its right */
    bool is_spread;  /* an empty cell follows each symbol but the last */
} Entry;

typedef struct {
    Entry *entries; /* Null if the puzzle has no such form, or if memory ran out */
    bool *is_rule;  /* for each line: it is a rule across all the fields */
    size_t *widths; /* for each field, in cells; 0 for one that holds only signs */
    size_t line_count, field_count;
    const char **labels;    /* for each line: what is written beside it, or null; or none at all */
    const Expr *conditions; /* the statements that stand under it */
} Figure;

/* Makes room for that many lines. Returns false if memory ran out. */
bool figure_start(Figure *figure, Arena *arena, size_t field_count, size_t most_lines);

void figure_add_line(Figure *figure);
void figure_add_rule(Figure *figure);

/* Puts the entry in the last line. */
void figure_put(Figure *figure, size_t field, Entry entry);

static inline Entry word_entry(const Expr *word, uint32_t shift) {
    return (Entry){.word = word, .length = word->length, .shift = shift};
}

/* With no text for OP_NONE. */
Entry sign_entry(Operator sign);

static inline const Entry *entry_at(const Figure *figure, size_t line, size_t field) {
    return &figure->entries[line * figure->field_count + field];
}

#endif
