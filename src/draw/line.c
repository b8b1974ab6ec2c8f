#include "draw/line.h"

#include "base/unicode.h"

void draw_digit(Buffer *out, unsigned digit) {
    if (digit < NAMED_DIGITS)
        buffer_byte(out, digit_character(digit));
    else
        buffer_add(out, (char[]){'[', (char)('0' + digit / 10), (char)('0' + digit % 10), ']'}, 4);
}

void draw_in_base(Buffer *out, uint64_t number, unsigned base) {
    if (number >= base)
        draw_in_base(out, number / base, base);
    draw_digit(out, (unsigned)(number % base));
}

/* Writes a whole Unknown, of which only the name counts: a fixed size needs no call. */
static inline char *put_name(char *at, const Puzzle *puzzle, Symbol symbol) {
    if (is_written(symbol)) {
        *at = digit_character((unsigned)(symbol - WRITTEN));
        return at + 1;
    }
    memcpy(at, &puzzle->unknowns[symbol], sizeof(Unknown));
    return at + puzzle->unknowns[symbol].name_size;
}

const char *symbol_name(const Pen *pen, Symbol symbol) {
    if (pen->key && pen->digits)
        return pen->key[symbol_digit(symbol, pen->digits)].name;
    if (pen->digits || is_written(symbol))
        return nullptr;
    const Unknown *unknown = &pen->puzzle->unknowns[symbol];
    return unknown->blank_kind ? pen->puzzle->blank_kinds[unknown->blank_kind - 1].name
                               : unknown->name;
}

static void draw_each_symbol(const Pen *pen, const Symbol *symbols, size_t length) {
    const uint8_t *digits = pen->key ? nullptr : pen->digits;
    for (size_t i = 0; i < length; i++) {
        if (digits && !is_written(symbols[i])) {
            note_slot(pen, symbols[i]);
            draw_digit(pen->out, digits[symbols[i]]);
            continue;
        }
        const char *name = symbol_name(pen, symbols[i]);
        if (name)
            buffer_text(pen->out, name);
        else
            draw_digit(pen->out, (unsigned)(symbols[i] - WRITTEN));
    }
}

static inline void draw_symbols(const Pen *pen, const Symbol *symbols, size_t length) {
    if (pen->digits || pen->puzzle->blank_kind_count) {
        draw_each_symbol(pen, symbols, length);
        return;
    }
    char *start = buffer_reserve(pen->out, length * sizeof(Unknown)), *at = start;
    if (!start)
        return;
    const Puzzle *puzzle = pen->puzzle;
    for (size_t i = 0; i < length; i++)
        at = put_name(at, puzzle, symbols[i]);
    pen->out->size += (size_t)(at - start);
}

void draw_name(Buffer *out, const Puzzle *puzzle, size_t unknown) {
    draw_symbols(&(Pen){.out = out, .puzzle = puzzle}, &(Symbol){(Symbol)unknown}, 1);
}

void draw_value(const Pen *pen, size_t unknown, bool is_decimal) {
    const Puzzle *puzzle = pen->puzzle;
    const Unknown *own = &puzzle->unknowns[unknown];
    note_slot(pen, unknown);
    if (own->is_place)
        integer_write(pen->out, integer_of(whole_number_value(
                                    puzzle, whole_number_named(puzzle, own), pen->digits)));
    else if (is_decimal || digits_pass_base(&puzzle->rules))
        buffer_number(pen->out, pen->digits[unknown]);
    else
        draw_digit(pen->out, pen->digits[unknown]);
}

void draw_symbol(const Pen *pen, Symbol symbol) {
    draw_symbols(pen, &symbol, 1);
}

/* A superscript, or a number in an option, gets quotes only if it needs them. */
static void draw_number(const Pen *pen, const Expr *number) {
    const crypta_rules *rules = &pen->puzzle->rules;
    bool quoted = number->quoted || rules->base != 10 || rules->digits_are_letters ||
                  (number->length > 1 && number->symbols[0] == WRITTEN);
    buffer_repeat(pen->out, '\'', quoted);
    for (size_t i = 0; i < number->length; i++)
        draw_digit(pen->out, (unsigned)(number->symbols[i] - WRITTEN));
    buffer_repeat(pen->out, '\'', quoted);
}

static bool is_declared_blank(const Puzzle *puzzle, uint32_t code) {
    for (size_t i = 0; i < puzzle->blank_kind_count; i++)
        if (puzzle->blank_kinds[i].code == code)
            return true;
    return false;
}

static inline void draw_join(const Pen *pen, Operator join) {
    Buffer *out = pen->out;
    if (join == OP_MULTIPLY && is_declared_blank(pen->puzzle, '*')) {
        buffer_text(out, " \xC3\x97 ");
        return;
    }
    if (join == OP_POWER) {
        buffer_byte(out, '^');
        return;
    }
    const char *text = operators[join].text;
    if (join == OP_AND) {
        buffer_format(out, " %s ", text);
        return;
    }
    char *at = buffer_reserve(out, 4);
    if (at) {
        at[0] = at[3] = ' ';
        at[1] = text[0];
        at[2] = (char)(text[1] ? text[1] : ' ');
        out->size += text[1] ? 4 : 3;
    }
}

static bool spells(const Pen *pen, const Expr *word, const char *text) {
    bool is_same = word->length == strlen(text);
    for (size_t i = 0; is_same && i < word->length; i++) {
        const char *name = symbol_name(pen, word->symbols[i]);
        is_same = name && (*name | 0x20) == text[i];
    }
    return is_same;
}

/* Quotes keep a row that happens to spell a function's name from being read as a call. */
static void draw_padded(const Pen *pen, const Expr *padded) {
    const Expr *word = padded->first;
    bool is_quoted = false;
    for (Operator op = 0; op < OP_COUNT; op++)
        is_quoted |= is_call(op) && !is_predicate(op) && spells(pen, word, operators[op].text);
    buffer_repeat(pen->out, '\'', is_quoted);
    draw_expr(pen, word);
    buffer_text(pen->out, is_quoted ? "'(" : "(");
    draw_symbols(pen, padded->symbols, padded->length);
    buffer_byte(pen->out, ')');
}

static void draw_operands(const Pen *pen, const Expr *first) {
    for (const Expr *operand = first; operand; operand = operand->next) {
        if (operand != first)
            draw_join(pen, operand->join);
        if (operand->kind == EXPR_WORD && !pen->puzzle->domains)
            draw_symbols(pen, operand->symbols, operand->length);
        else
            draw_expr(pen, operand);
    }
}

/* A value in a filled-in line. Where slots are noted, it takes one character, as a digit does. */
static void draw_decimal(const Pen *pen, size_t unknown, int64_t value) {
    bool quoted = pen->puzzle->rules.base != 10 && !pen->slots;
    note_slot(pen, unknown);
    value = pen->slots ? 0 : value;
    buffer_text(pen->out, value < 0 ? "(-" : "");
    buffer_repeat(pen->out, '\'', quoted);
    buffer_number(pen->out, magnitude_of(value));
    buffer_repeat(pen->out, '\'', quoted);
    buffer_text(pen->out, value < 0 ? ")" : "");
}

static void draw_word(const Pen *pen, const Expr *word) {
    const crypta_rules *rules = &pen->puzzle->rules;
    Symbol first = word->length == 1 && pen->digits && !pen->key ? word->symbols[0] : WRITTEN;
    if (!is_written(first) && (digits_pass_base(rules) || pen->digits[first] >= rules->base))
        draw_decimal(pen, first, pen->digits[first]);
    else
        draw_symbols(pen, word->symbols, word->length);
}

static void draw_whole_number(const Pen *pen, const WholeNumber *number) {
    if (pen->digits)
        draw_decimal(pen, number->first, whole_number_value(pen->puzzle, number, pen->digits));
    else
        buffer_text(pen->out, number->letter.name);
}

static void draw_range(const Pen *pen, const WholeNumber *number) {
    draw_whole_number(pen, number);
    buffer_text(pen->out, " in ");
    integer_write(pen->out, integer_of(number->least));
    buffer_text(pen->out, "..");
    integer_write(pen->out, integer_of(number->most));
}

void draw_lowered(Buffer *out, size_t number) {
    if (number >= 10)
        draw_lowered(out, number / 10);
    buffer_add(out, (char[]){'\xE2', '\x82', (char)(0x80 + number % 10)}, 3);
}

/* Lowered digits read back even where `_` is a blank. */
static void draw_base(const Pen *pen, unsigned base) {
    if (is_declared_blank(pen->puzzle, '_'))
        draw_lowered(pen->out, base);
    else
        buffer_format(pen->out, "_{%u}", base);
}

static void draw_call(const Pen *pen, Operator op, const Expr *first) {
    buffer_text(pen->out, operators[op].text);
    for (const Expr *operand = first; operand; operand = operand->next) {
        buffer_text(pen->out, operand == first ? "(" : ", ");
        draw_expr(pen, operand);
    }
    buffer_byte(pen->out, ')');
}

void draw_expr(const Pen *pen, const Expr *expr) {
    const char *text = operators[expr->op].text;
    switch (expr->kind) {
    case EXPR_WORD:
        draw_word(pen, expr);
        break;
    case EXPR_BASED:
        draw_symbols(pen, expr->symbols, expr->length);
        draw_base(pen, expr->base);
        break;
    case EXPR_NUMBER:
        draw_number(pen, expr);
        break;
    case EXPR_GROUP:
    case EXPR_CALL:
        if (expr->is_whole_number)
            draw_whole_number(pen, whole_number_of(pen->puzzle, expr));
        else
            draw_call(pen, expr->op, expr->first);
        break;
    case EXPR_LIST:
        draw_call(pen, expr->first->join, expr->first);
        break;
    case EXPR_PREFIXED:
        buffer_text(pen->out, text);
        buffer_repeat(pen->out, ' ', expr->op == OP_NOT);
        draw_expr(pen, expr->first);
        break;
    case EXPR_POSTFIXED:
        draw_expr(pen, expr->first);
        buffer_text(pen->out, text);
        break;
    case EXPR_POWER:
    case EXPR_PRODUCT:
    case EXPR_SUM:
    case EXPR_CHAIN:
    case EXPR_ALL:
    case EXPR_ANY:
        if (expr->is_range)
            draw_range(pen, whole_number_of(pen->puzzle, expr));
        else
            draw_operands(pen, expr->first);
        break;
    case EXPR_PADDED:
        draw_padded(pen, expr);
        break;
    case EXPR_ADDED:
    case EXPR_TAKEN:
        buffer_text(pen->out, expr->kind == EXPR_ADDED ? "+ " : "- ");
        draw_expr(pen, expr->first);
        break;
    case EXPR_SIGNS:
        for (const Expr *sign = expr->first; sign; sign = sign->next) {
            buffer_text(pen->out, operators[sign->join].text);
            buffer_repeat(pen->out, ' ', sign->next != nullptr);
        }
        break;
    }
}

/* A lone `?` or `!` after a word, or the two together, at the end of a line, would be read as
 * punctuation. */
static void guard_last_mark(const Pen *pen, size_t start) {
    enum { SHORTEST_WORD = 3 };
    Buffer *out = pen->out;
    const char *text = out->data + start;
    size_t mark = out->size - start - 1, word = mark;
    if (mark && text[mark] == '!' && text[mark - 1] == '?') {
        buffer_byte(out, ';');
        return;
    }
    while (word && ((unsigned char)text[word - 1] >= 'A' && text[word - 1] != '^'))
        word--;
    if (character_count(text + word, text + mark) < SHORTEST_WORD)
        return;
    for (size_t i = 0; i < mark; i++)
        if (text[i] == text[mark] && text[i + 1] != '=')
            return;
    bool is_blank = text[mark] == '?' && !pen->puzzle->blank_kind_count;
    out->size -= is_blank;
    buffer_text(out, is_blank ? "\xE2\x96\xA1" : ";");
}

/* A line that starts with a blank written `#` could be read as a comment. */
static void guard_first_hash(Buffer *out, size_t start) {
    size_t size = out->size - start;
    buffer_text(out, "))");
    if (out->failed)
        return;
    memmove(out->data + start + 1, out->data + start, size);
    out->data[start] = '(';
}

void draw_statements(const Pen *pen, const Expr *first) {
    Buffer *out = pen->out;
    size_t start = out->size;
    for (const Expr *statement = first; statement; statement = statement->next) {
        draw_expr(pen, statement);
        if (statement->next)
            buffer_text(out, "; ");
    }
    if (!out->failed && (out->data[out->size - 1] == '?' || out->data[out->size - 1] == '!'))
        guard_last_mark(pen, start);
    if (!out->failed && out->data[start] == '#')
        guard_first_hash(out, start);
}
