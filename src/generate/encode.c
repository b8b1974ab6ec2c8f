/* crypta_encode. The calculation is parsed and worked out, its digits become the key's letters,
 * and the text of that is parsed as the puzzle. */
#include "model/evaluate.h"
#include "model/schoolbook.h"
#include "parse/scanner.h"

#include <crypta/generate.h>

typedef struct {
    Puzzle *puzzle;
    Arena *arena;
    unsigned base;
    crypta_error *error;
    Unknown key[CRYPTA_MAX_BASE]; /* by digit */
    uint8_t digits[MAX_UNKNOWNS]; /* of the letters that a calculation has past base 10 */
} Encoder;

static unsigned digit_at(crypta_order order, unsigned place, unsigned base) {
    unsigned rising =
        order == CRYPTA_ORDER_9_0 || order == CRYPTA_ORDER_0_1 ? base - 1 - place : place;
    return order == CRYPTA_ORDER_1_0 || order == CRYPTA_ORDER_0_1 ? (rising + 1) % base : rising;
}

static bool read_key(Encoder *encoder, const crypta_cipher *cipher, bool case_sensitive) {
    const char *at = cipher->key, *end = at + strlen(at);
    unsigned count = 0;
    for (Glyph glyph; (glyph = skip_spaces(&at, end)).kind != GLYPH_END; count++) {
        Unknown letter;
        if (glyph.kind != GLYPH_LETTER || !(at = read_letter(glyph, end, case_sensitive, &letter)))
            return FAIL(encoder->error, CRYPTA_BAD_INPUT, "the key may hold only letters");
        for (unsigned digit = 0; digit < encoder->base; digit++)
            if (!strcmp(encoder->key[digit].name, letter.name))
                return FAIL(encoder->error, CRYPTA_BAD_INPUT, "the key repeats the letter %s",
                            letter.name);
        if (count < encoder->base)
            encoder->key[digit_at(cipher->order, count, encoder->base)] = letter;
    }
    return count == encoder->base ||
           FAIL(encoder->error, CRYPTA_BAD_INPUT,
                "the key is too %s: it has %u letters, and base %u needs %u",
                count < encoder->base ? "short" : "long", count, encoder->base, encoder->base);
}

static bool read_calculation(Encoder *encoder, const char *text, size_t size, bool has_result) {
    Buffer equation = {0};
    buffer_add(&equation, text, size);
    buffer_text(&equation, has_result ? "" : "\n= 0 + 0");
    bool parsed = equation.failed
                      ? fail_no_memory(encoder->error)
                      : crypta_parse(encoder->puzzle, equation.data, equation.size,
                                     &(crypta_rules){.base = encoder->base}, encoder->error);
    crypta_buffer_free(&equation);
    if (!parsed && !has_result && encoder->error->line > 1) {
        error_set(encoder->error, CRYPTA_BAD_INPUT, "the calculation ends too soon");
        error_locate(encoder->error, text, text + size);
    }
    for (size_t i = 0; parsed && i < encoder->puzzle->unknown_count; i++) {
        const Unknown *letter = &encoder->puzzle->unknowns[i];
        unsigned digit = (unsigned)(letter->name[0] - 'A') + 10;
        if (letter->name_size > 1 || is_blank(letter) || digit >= encoder->base)
            return FAIL(encoder->error, CRYPTA_BAD_INPUT,
                        "a calculation is written in digits, and base %u has no digit %s",
                        encoder->base, letter->name);
        encoder->digits[i] = (uint8_t)digit;
    }
    return parsed;
}

static Expr *word_for(Encoder *encoder, Integer value) {
    size_t room = integer_bits(value) + 1, start = room;
    Symbol *symbols = ARENA_NEW(encoder->arena, Symbol, room);
    if (!symbols)
        return NULL;
    ArenaMark mark = arena_mark(encoder->arena);
    Integer rest = integer_abs(value);
    do {
        Division division = integer_divide(encoder->arena, rest, integer_of(encoder->base));
        symbols[--start] = (Symbol)(WRITTEN + division.remainder.value);
        rest = division.quotient;
        integers_keep(encoder->arena, mark, &rest, 1);
    } while (rest.value);
    Expr *word = expr_word(encoder->arena, symbols + start, room - start);
    return value.value < 0 ? expr_around(encoder->arena, EXPR_NEGATION, word) : word;
}

static bool add_result(Encoder *encoder, Expr *statement) {
    Value value =
        evaluate(&(Filling){encoder->arena, encoder->base, encoder->digits}, statement->first);
    if (!value_is_integer(value))
        return FAIL(encoder->error, CRYPTA_BAD_INPUT, "%s",
                    value.kind == VALUE_EXACT
                        ? "the result is a fraction; use --long for a division with a remainder"
                        : "the calculation has no result that can be written");
    encoder->puzzle->statements =
        expr_pair(encoder->arena, statement->first, OP_EQUAL, word_for(encoder, value.top));
    return true;
}

static bool check_truth(Encoder *encoder) {
    Filling filling = {encoder->arena, encoder->base, encoder->digits};
    for (const Condition *condition = encoder->puzzle->conditions; condition;
         condition = condition->next)
        if (condition_truth(&filling, condition) != TRUTH_TRUE)
            return FAIL(encoder->error, CRYPTA_BAD_INPUT, "the calculation is not true");
    return true;
}

static Integer digit_of(const Encoder *encoder, const Expr *word, size_t column) {
    return integer_of(symbol_digit(symbol_in_column(word, column), encoder->digits));
}

static void work_multiplication(Encoder *encoder, Working *working, Row *rows, Integer a,
                                Integer b) {
    Arena *arena = encoder->arena;
    for (uint32_t shift = 0; shift < working->multiplier->length; shift++) {
        Integer digit = digit_of(encoder, working->multiplier, shift);
        if (digit.value)
            rows[working->row_count++] =
                (Row){word_for(encoder, integer_multiply(arena, a, digit)), shift};
    }
    working->total = word_for(encoder, integer_multiply(arena, a, b));
}

static void work_division(Encoder *encoder, Working *working, Row *rows, Integer a, Integer b) {
    Arena *arena = encoder->arena;
    Integer left = integer_of(0);
    for (uint32_t shift = working->total->length; shift--;) {
        left = integer_add(arena, integer_multiply(arena, left, integer_of(encoder->base)),
                           digit_of(encoder, working->total, shift));
        Division step = integer_divide(arena, left, b);
        if (!step.quotient.value)
            continue;
        if (working->row_count)
            rows[working->row_count++] = (Row){word_for(encoder, left), shift};
        rows[working->row_count++] =
            (Row){word_for(encoder, integer_subtract(arena, left, step.remainder)), shift};
        left = step.remainder;
    }
    rows[working->row_count++] = (Row){word_for(encoder, left), 0};
    working->multiplier = word_for(encoder, integer_divide(arena, a, b).quotient);
}

static bool add_working(Encoder *encoder, const Expr *calculation) {
    enum { LONGEST_WORKED = 1000 };
    const Expr *first = calculation->kind == EXPR_PRODUCT ? calculation->first : NULL,
               *second = first ? first->next : NULL;
    if (!second || second->next || second->join > OP_DIVIDE || first->kind != EXPR_WORD ||
        second->kind != EXPR_WORD || first->length + second->length > LONGEST_WORKED)
        return FAIL(encoder->error, CRYPTA_BAD_INPUT,
                    "--long needs one number times or over another, with 1,000 digits at the most");
    Filling filling = {encoder->arena, encoder->base, encoder->digits};
    Integer a = evaluate_word(&filling, first), b = evaluate_word(&filling, second);
    bool division = second->join == OP_DIVIDE;
    if (!b.value || (division && integer_compare(a, b) < 0))
        return FAIL(encoder->error, CRYPTA_BAD_INPUT, "this calculation has no rows to draw");
    Row *rows = ARENA_NEW(encoder->arena, Row, 2 * ((size_t)first->length + second->length));
    Working *working = &encoder->puzzle->working;
    *working = division ? (Working){METHOD_DIVISION, second, NULL, first, rows, 0}
                        : (Working){METHOD_MULTIPLICATION, first, second, NULL, rows, 0};
    if (rows)
        (division ? work_division : work_multiplication)(encoder, working, rows, a, b);
    return true;
}

/* Afterwards a symbol is the index of its letter in the key. Quoted numbers stay as they are. */
static void disguise(Encoder *encoder, const Expr *expr) {
    if (!expr)
        return;
    Symbol *symbols = (Symbol *)expr->symbols; /* the encoder's own puzzle */
    for (size_t i = 0; expr->kind == EXPR_WORD && i < expr->length; i++)
        symbols[i] = (Symbol)symbol_digit(symbols[i], encoder->digits);
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        disguise(encoder, operand);
}

static void print_disguised(Encoder *encoder, Buffer *out, bool worked) {
    Puzzle *puzzle = encoder->puzzle;
    const Working *working = &puzzle->working;
    if (worked) {
        disguise(encoder, working->operand);
        disguise(encoder, working->multiplier);
        disguise(encoder, working->total);
        for (size_t i = 0; i < working->row_count; i++)
            disguise(encoder, working->rows[i].word);
    }
    for (const Expr *statement = puzzle->statements; !worked && statement;
         statement = statement->next)
        disguise(encoder, statement);
    puzzle_forget_unknowns(puzzle, 0);
    memcpy(puzzle->unknowns, encoder->key, sizeof encoder->key);
    crypta_print_puzzle(out, puzzle, NULL, worked);
}

bool crypta_encode(crypta_puzzle *puzzle, const char *text, size_t size,
                   const crypta_cipher *cipher, const crypta_rules *rules, crypta_error *error) {
    rules = rules ? rules : &(const crypta_rules){0};
    if (!puzzle_reset(puzzle, rules, error))
        return false;
    Encoder encoder = {
        .puzzle = puzzle, .arena = &puzzle->arena, .base = puzzle->rules.base, .error = error};
    bool has_result = crypta_has_relation(text, size);
    bool ready = read_key(&encoder, cipher, rules->case_sensitive) &&
                 read_calculation(&encoder, text, size, has_result) &&
                 (!has_result || check_truth(&encoder)) &&
                 (cipher->worked ? add_working(&encoder, puzzle->statements->first)
                                 : has_result || add_result(&encoder, puzzle->statements));
    if (puzzle->arena.failed || !ready)
        return puzzle->arena.failed && fail_no_memory(error);
    Buffer disguised = {0};
    puzzle->rules.character_width = rules->character_width;
    print_disguised(&encoder, &disguised, cipher->worked);
    bool parsed = disguised.failed
                      ? fail_no_memory(error)
                      : crypta_parse(puzzle, disguised.data, disguised.size, rules, error);
    if (!parsed)
        error->line = error->column = 0; /* the place is not in the caller's text */
    crypta_buffer_free(&disguised);
    return parsed;
}
