/* crypta_encode. The calculation is parsed and worked out, it is drawn with the key's letters for
 * its digits, and the text of that is parsed as the puzzle. */
#include "base/unicode.h"
#include "draw/columns.h"
#include "layout/layout.h"
#include "layout/words.h"
#include "read/parse.h"

#include <crypta/generate.h>

typedef struct {
    Puzzle *puzzle;
    Filling filling;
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
    unsigned count = 0, base = encoder->filling.base;
    for (Glyph glyph; (glyph = skip_spaces(&at, end)).kind != GLYPH_END; count++) {
        Unknown letter;
        if (glyph.kind != GLYPH_LETTER || !(at = read_letter(glyph, end, case_sensitive, &letter)))
            return FAIL(encoder->error, CRYPTA_BAD_INPUT, "the key may hold only letters");
        for (unsigned digit = 0; digit < base; digit++)
            if (!strcmp(encoder->key[digit].name, letter.name))
                return FAIL(encoder->error, CRYPTA_BAD_INPUT, "the key repeats the letter %s",
                            letter.name);
        if (count < base)
            encoder->key[digit_at(cipher->order, count, base)] = letter;
    }
    return count == base || FAIL(encoder->error, CRYPTA_BAD_INPUT,
                                 "the key is too %s: it has %u letters, and base %u needs %u",
                                 count < base ? "short" : "long", count, base, base);
}

static bool read_digits(Encoder *encoder) {
    for (size_t i = 0; i < encoder->puzzle->unknown_count; i++) {
        const Unknown *letter = &encoder->puzzle->unknowns[i];
        unsigned digit = (unsigned)(letter->name[0] - 'A') + 10;
        if (letter->name_size > 1 || is_blank(letter) || digit >= encoder->filling.base)
            return FAIL(encoder->error, CRYPTA_BAD_INPUT,
                        "a calculation is written in digits, and base %u has no digit %s",
                        encoder->filling.base, letter->name);
        encoder->digits[i] = (uint8_t)digit;
    }
    return true;
}

static bool add_result(Encoder *encoder, const Expr *calculation) {
    Arena *arena = encoder->filling.arena;
    Value value = evaluate(&encoder->filling, calculation);
    if (value.kind != VALUE_EXACT)
        return FAIL(encoder->error, CRYPTA_BAD_INPUT,
                    "the calculation has no result that can be written");
    if (!value_is_integer(value))
        return FAIL(encoder->error, CRYPTA_BAD_INPUT,
                    "the result is a fraction; use %s for a division with a remainder",
                    option_name(&encoder->puzzle->rules, "a working"));
    encoder->puzzle->statements =
        expr_pair(arena, calculation, OP_EQUAL, word_for(arena, value.top, encoder->filling.base));
    return true;
}

static bool check_truth(const Encoder *encoder) {
    for (const Expr *condition = encoder->puzzle->conditions; condition;
         condition = condition->next)
        if (condition_truth(&encoder->filling, condition) != TRUTH_TRUE)
            return FAIL(encoder->error, CRYPTA_BAD_INPUT, "the calculation is not true");
    return true;
}

static bool add_working(Encoder *encoder, const Expr *calculation) {
    enum { LONGEST_WORKED = 1000 };
    Working *working = &encoder->puzzle->working;
    size_t length = 0;
    for (const Expr *word = calculation->first; word; word = word->next)
        length += word->length;
    *working = (Working){};
    if (length <= LONGEST_WORKED)
        work_out_calculation(&encoder->filling, calculation, working);
    if (!working->layout)
        return FAIL(encoder->error, CRYPTA_BAD_INPUT,
                    "%s needs one number times or over another, or the square root of one, "
                    "with 1,000 digits at the most",
                    option_name(&encoder->puzzle->rules, "a working"));
    return working->row_count ||
           FAIL(encoder->error, CRYPTA_BAD_INPUT, "this calculation has no rows to draw");
}

/* Leaves the puzzle with the whole calculation, in digits. */
static bool calculate(Encoder *encoder, const char *text, size_t size, bool is_worked) {
    Puzzle *puzzle = encoder->puzzle;
    crypta_rules rules = {.base = encoder->filling.base, .option_name = puzzle->rules.option_name};
    const char *end = text + size;
    bool is_drawn =
        skip_run(line_end(skip_run(text, end, GLYPH_SPACE), end), end, GLYPH_SPACE) < end;
    if (is_drawn || has_relation_in(text, end))
        return parse_puzzle(puzzle, text, size, &rules, 0, encoder->error) &&
               read_digits(encoder) && check_truth(encoder) &&
               (!is_worked || shows_working(puzzle) ||
                add_working(encoder, puzzle->statements->first));
    const Expr *calculation = parse_calculation(puzzle, text, size, &rules, encoder->error);
    return calculation && read_digits(encoder) &&
           (is_worked ? add_working : add_result)(encoder, calculation);
}

static bool disguise(Encoder *encoder, bool is_worked, const crypta_rules *rules) {
    Puzzle *puzzle = encoder->puzzle;
    Buffer text = {};
    Figure figure = {};
    puzzle->rules.character_width = rules->character_width;
    if (is_worked || (puzzle->drawn && puzzle->working.layout))
        figure = lay_out(puzzle, &puzzle->arena);
    if (!puzzle->arena.failed)
        draw_figure_or_line(
            &(Pen){.out = &text, .puzzle = puzzle, .digits = encoder->digits, .key = encoder->key},
            &figure);
    bool is_parsed = text.failed || puzzle->arena.failed
                         ? fail_no_memory(encoder->error)
                         : crypta_parse(puzzle, text.data, text.size, rules, encoder->error);
    if (!is_parsed)
        encoder->error->line = encoder->error->column = 0; /* it is not in the caller's text */
    crypta_buffer_free(&text);
    return is_parsed;
}

bool crypta_encode(crypta_puzzle *puzzle, const char *text, size_t size,
                   const crypta_cipher *cipher, const crypta_rules *rules, crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    rules = rules ? rules : &(const crypta_rules){};
    if (!check_present(puzzle, "the puzzle", error) || !puzzle_reset(puzzle, rules, error) ||
        !check_digits_in_base(&puzzle->rules, error) || !check_present(text, "the text", error) ||
        !check_present(cipher && cipher->key, "the key", error) ||
        !check_choice(cipher->order, CRYPTA_ORDER_0_1, "order", error))
        return false;
    Encoder encoder = {.puzzle = puzzle, .error = error};
    encoder.filling = (Filling){&puzzle->arena, puzzle->rules.base, encoder.digits};
    bool is_ready = read_key(&encoder, cipher, rules->case_sensitive) &&
                    calculate(&encoder, text, size, cipher->worked);
    if (puzzle->arena.failed)
        is_ready = fail_no_memory(error);
    if (is_ready && disguise(&encoder, cipher->worked, rules))
        return true;
    puzzle->statements = nullptr;
    return false;
}
