/* A puzzle on one line, with its letters or with a solution's digits. */
#ifndef CRYPTA_DRAW_LINE_H
#define CRYPTA_DRAW_LINE_H

#include "base/buffer.h"
#include "model/puzzle.h"

enum { NAMED_DIGITS = 36 }; /* digits from here on are drawn in brackets */

/* Where the digit of an unknown was drawn. */
typedef struct {
    uint32_t offset;
    uint32_t unknown;
} Slot;

typedef struct {
    Buffer *out;
    const Puzzle *puzzle;
    const uint8_t *digits; /* Null draws the letters */
    Buffer *slots;         /* if not null, gets a Slot for each unknown drawn as a digit */
    const Unknown *key;    /* if not null, the letters that are drawn for the digits */
} Pen;

static inline char digit_character(unsigned digit) {
    return "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[digit];
}

/* Notes that the unknown's digit comes next. */
static inline void note_slot(const Pen *pen, size_t unknown) {
    if (pen->slots) {
        Slot slot = {(uint32_t)pen->out->size, (uint32_t)unknown};
        buffer_add(pen->slots, &slot, sizeof slot);
    }
}

void draw_digit(Buffer *out, unsigned digit);
void draw_in_base(Buffer *out, uint64_t number, unsigned base);

/* In subscript digits. */
void draw_lowered(Buffer *out, size_t number);

void draw_name(Buffer *out, const Puzzle *puzzle, size_t unknown);

/* What the unknown is in the pen's digits; for a place, its whole number. */
void draw_value(const Pen *pen, size_t unknown, bool is_decimal);

/* The letter or sign that is drawn for the symbol; null if a digit is. */
const char *symbol_name(const Pen *pen, Symbol symbol);

void draw_symbol(const Pen *pen, Symbol symbol);
void draw_expr(const Pen *pen, const Expr *expr);

/* The list of statements, so that it reads back. */
void draw_statements(const Pen *pen, const Expr *first);

static inline void draw_line(const Pen *pen) {
    draw_statements(pen, pen->puzzle->statements);
}

#endif
