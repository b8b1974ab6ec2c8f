/* The rows of a drawing, with the place of each symbol on the page. */
#ifndef CRYPTA_PARSE_ROWS_H
#define CRYPTA_PARSE_ROWS_H

#include "parse/lines.h"
#include "parse/scanner.h"

/* What a bracket or a root sign on its line makes a word. */
typedef enum { ROLE_NONE, ROLE_DIVISOR, ROLE_DIVIDEND, ROLE_RADICAND, ROLE_RESULT } Role;

typedef struct {
    Expr *word;
    const uint32_t *columns; /* where each symbol ends */
    const char *place;
    uint32_t indent; /* where its first symbol starts */
    Operator before; /* the sign in front of the word, or OP_NONE */
    Operator after;
    Role role;
    bool below_rule;                     /* a rule line or an = comes before it */
    bool has_lower_case, has_upper_case; /* a small x is neither */
} DrawnRow;

typedef struct {
    Scanner *scanner;
    DrawnRow *rows;
    size_t row_count;
    bool has_rule, has_bracket;
    const char *small_cross; /* the first that was read as a letter */
} Sheet;

/* Reads every word of the lines, in reading order. Those of kind LINE_RULE are the rules. */
bool read_rows(Sheet *sheet, const Line *lines, size_t count);

/* The column at which the line's last symbol ends, less any sign after it. */
uint32_t right_edge(const Scanner *scanner, const Line *line);

bool fail_divisor_on_right(const Scanner *scanner, const char *place);

static inline uint32_t last_column(const DrawnRow *row) {
    return row->columns[row->word->length - 1];
}

#define FAIL_AT_ROW(sheet, row, ...) FAIL_AT((sheet)->scanner, (row)->place, __VA_ARGS__)

static inline bool end_in_one_column(const DrawnRow *rows, size_t count, const DrawnRow *other) {
    while (count && last_column(&rows[count - 1]) == last_column(other))
        count--;
    return !count;
}

#endif
