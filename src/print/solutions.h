/* Solutions as text, columns or JSON. */
#ifndef CRYPTA_PRINT_SOLUTIONS_H
#define CRYPTA_PRINT_SOLUTIONS_H

#include "draw/columns.h"

typedef struct {
    const Puzzle *puzzle;
    const Figure *figure; /* for columns; otherwise null */
    bool json;
    const char *decode; /* a message that text decodes after each solution; or null */
} SolutionFormat;

/* In JSON, a comma comes before each solution; in columns, an empty line after each. */
void print_solutions(Buffer *out, const SolutionFormat *format, const uint8_t *rows, size_t count);

/* `S=9` */
void print_assignment(const Pen *pen, size_t unknown);

#endif
