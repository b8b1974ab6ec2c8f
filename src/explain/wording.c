#include "explain/wording.h"

#include "draw/line.h"
#include "draw/places.h"

#include <stdio.h>

static bool starts_sentence(const Buffer *text, size_t at) {
    return !at || (at > 1 && text->data[at - 1] == ' ' && text->data[at - 2] == '.');
}

void say(const Move *move, const char *words) {
    Buffer *text = move->text;
    if (!text)
        return;
    size_t start = text->size;
    buffer_text(text, words);
    if (text->size > start && *words >= 'a' && *words <= 'z' && starts_sentence(text, start))
        text->data[start] = (char)(*words - 'a' + 'A');
}

void say_number(const Move *move, int64_t number) {
    if (!move->text)
        return;
    buffer_repeat(move->text, '-', number < 0);
    buffer_number(move->text, magnitude_of(number));
}

void say_in_base(const Move *move, int64_t value) {
    const Board *board = move->board;
    if (board->base == 10 || !spells_values(board) ||
        magnitude_of(value) < (board->base < 10 ? board->base : 10)) {
        say_number(move, value);
        return;
    }
    say(move, value < 0 ? "-" : "");
    if (move->text)
        draw_in_base(move->text, magnitude_of(value), board->base);
    SAY_FORMAT(move, " in base %u", board->base);
}

void say_joint(const Move *move, size_t index, size_t count, const char *conjunction) {
    say(move, !index ? "" : index + 1 < count ? ", " : conjunction);
}

static void say_position(const Move *move, const BlankPosition *position) {
    const char *place = place_name(move->board->base, position->place);
    if (position->length > 1 && !place)
        SAY_FORMAT(move, "%s %lu from the right of ",
                   starts_sentence(move->text, move->text->size) ? "Digit" : "digit",
                   (unsigned long)position->place + 1);
    say(move, position->number);
    if (position->length > 1 && place)
        SAY_FORMAT(move, "'s %s digit", place);
}

void say_name(const Move *move, int unknown) {
    const Unknown *name = &move->board->names[unknown];
    if (move->text && is_blank(name))
        say_position(move, &move->board->positions[unknown]);
    else if (move->text)
        buffer_add(move->text, name->name, name->name_size);
}

void say_names(const Move *move, const int *unknowns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        say_joint(move, i, count, " and ");
        say_name(move, unknowns[i]);
    }
}

void say_symbol(const Move *move, Symbol symbol) {
    const Puzzle *puzzle = move->board->puzzle;
    if (is_known(move->notes, symbol))
        say_number(move, known_digit(move->notes, symbol));
    else if (!is_blank(&puzzle->unknowns[symbol]))
        say_name(move, symbol);
    else if (move->text)
        draw_name(move->text, puzzle, symbol);
}

/* The values that are said together with the lowest: a run of four or more, or it alone. */
static DigitSet first_run(DigitSet values) {
    DigitSet lowest = values & (0 - values), run = values & ~(values + lowest);
    return bit_count(run) > 3 ? run : lowest;
}

void say_values(const Move *move, DigitSet values, const char *conjunction) {
    for (DigitSet left = values, run; move->text && left; left &= ~run) {
        run = first_run(left);
        say(move, left == values ? "" : left == run ? conjunction : ", ");
        say_number(move, lowest_bit(run));
        if (!is_single(run)) {
            say(move, " to ");
            say_number(move, highest_bit(run));
        }
    }
}

/* The words that say_values takes for them, but for any conjunction. */
static size_t count_items(DigitSet values) {
    size_t count = 0;
    for (DigitSet run; values; values &= ~run) {
        run = first_run(values);
        count += is_single(run) ? 1 : 3;
    }
    return count;
}

void say_is(const Move *move, int unknown, DigitSet values) {
    say_name(move, unknown);
    say(move, is_single(values) && !is_blank(&move->board->names[unknown]) ? " = " : " is ");
    say_values(move, values, " or ");
}

void say_is_again(const Move *move, int unknown, DigitSet values) {
    if (!is_blank(&move->board->names[unknown])) {
        say_is(move, unknown, values);
        return;
    }
    say(move, "it is ");
    say_values(move, values, " or ");
}

static void say_taken(const Move *move, DigitSet digits) {
    say_values(move, digits, " and ");
    say(move, is_single(digits) ? " is taken" : " are taken");
}

static void say_excluded(const Move *move, int unknown, DigitSet digits) {
    const Board *board = move->board;
    DigitSet told = told_digits(move, unknown),
             parity = told & EVEN_DIGITS ? ~EVEN_DIGITS : EVEN_DIGITS; /* that it may lack */
    if (digits == 1 && !has_digit(board->domains[unknown], 0) &&
        has_digit(board->puzzle->rules.digits, 0) && !board->names[unknown].blank_kind) {
        bool has_row = has_digit(allowed_digits(board->puzzle, (size_t)unknown), 0);
        say(move, has_row                             ? "a digit that has a row is not 0"
                  : board->puzzle->rules.no_lone_zero ? "no number is 0 or starts with it"
                                                      : "no number starts with 0");
    } else if (!(digits & board->domains[unknown])) {
        say_name(move, unknown);
        say(move, " may not be ");
        say_values(move, digits, " or ");
    } else if (bit_count(told) > 3 && !(told & parity) &&
               !(digits & board->domains[unknown] & ~parity)) {
        say_name(move, unknown);
        say(move, parity == EVEN_DIGITS ? " is odd" : " is even");
        say(move, digits & ~parity ? " and not " : "");
        say_values(move, digits & ~parity, " or ");
    } else {
        say_values(move, digits, " and ");
        say(move, is_single(digits) ? " was ruled out" : " were ruled out");
    }
}

static bool is_shorter_to_list(const Move *move, int unknown, DigitSet excluded) {
    unsigned count = bit_count(possible_for(move, unknown));
    return count > 1 && count <= bit_count(excluded) && excluded & move->board->domains[unknown];
}

void say_why_not(const Move *move, int unknown, DigitSet digits) {
    DigitSet taken = move->board->is_exclusive[unknown] ? digits & move->notes->taken : 0;
    if (!move->text)
        return;
    if (is_shorter_to_list(move, unknown, digits & ~taken)) {
        say_is(move, unknown, possible_for(move, unknown));
        return;
    }
    if (taken != digits)
        say_excluded(move, unknown, digits & ~taken);
    say(move, taken && taken != digits ? ", and " : "");
    if (taken)
        say_taken(move, taken);
}

void say_what_is_left(const Move *move, int unknown, DigitSet digits) {
    DigitSet kept = digits & possible_for(move, unknown);
    if (kept == digits)
        return;
    if (is_single(digits) && move->board->is_exclusive[unknown] && digits & move->notes->taken) {
        say(move, ", already taken");
        return;
    }
    if (!kept && move->board->is_exclusive[unknown] && !(digits & ~move->notes->taken)) {
        say(move, bit_count(digits) == 2 ? ", both taken" : ", all taken");
        return;
    }
    say(move, kept ? "; " : ", but ");
    say_why_not(move, unknown, digits & ~kept);
    if (kept) {
        say(move, ", so ");
        say_is_again(move, unknown, kept);
    }
}

DigitSet free_digits(const Move *move, int unknown) {
    const Board *board = move->board;
    return board->is_exclusive[unknown] ? board->puzzle->letter_digits & ~move->notes->taken
                                        : digits_below(board->base);
}

void say_free_digits(const Move *move) {
    DigitSet free = move->board->puzzle->letter_digits & ~move->notes->taken;
    say(move, "only ");
    say_values(move, free, " and ");
    say(move, is_single(free) ? " is free" : " are free");
}

void start_premise(const Move *move, Premises *premises) {
    say(move, premises->count++ ? "; " : premises->is_brief ? " (" : ". ");
}

void end_premises(const Move *move, const Premises *premises) {
    say(move, !premises->is_brief ? ", so " : premises->count ? "): " : ": ");
}

void say_taken_premise(const Move *move, Premises *premises, DigitSet digits) {
    start_premise(move, premises);
    if (premises->is_brief) {
        say_values(move, digits, ", ");
        say(move, " taken");
    } else {
        say_taken(move, digits);
    }
}

static void say_free_premise(const Move *move, Premises *premises) {
    DigitSet taken = move->notes->taken, free = move->board->puzzle->letter_digits & ~taken;
    if (count_items(taken) < count_items(free)) {
        say_taken_premise(move, premises, taken);
        return;
    }
    start_premise(move, premises);
    if (premises->is_brief) {
        say_values(move, free, ", ");
        say(move, " free");
    } else {
        say_free_digits(move);
    }
}

void say_choices(const Move *move, Premises *premises, const int *unknowns, const DigitSet *choices,
                 size_t count) {
    bool takes_free_digits = false;
    for (size_t i = 0; move->text && i < count; i++) {
        /* A digit that is the last one only because the others are taken needs that reason. */
        DigitSet shown = is_single(choices[i]) ? told_digits(move, unknowns[i]) : choices[i],
                 lacking = free_digits(move, unknowns[i]) & ~shown;
        bool is_nearly_free = !lacking || (is_single(lacking) && bit_count(shown) > 2);
        takes_free_digits |=
            (is_nearly_free || shown != choices[i]) && move->board->is_exclusive[unknowns[i]];
        if (!lacking)
            continue;
        start_premise(move, premises);
        say_name(move, unknowns[i]);
        say(move, is_nearly_free ? " is not " : " is ");
        say_values(move, is_nearly_free ? lacking : shown, " or ");
    }
    if (takes_free_digits && move->notes->taken)
        say_free_premise(move, premises);
}

/* Steps write a times sign where the puzzle's own text has a star between spaces. */
static void restyle(Buffer *text, size_t start) {
    for (size_t i = start + 1; i + 1 < text->size && buffer_reserve(text, 1); i++) {
        if (memcmp(text->data + i - 1, " * ", 3) != 0)
            continue;
        memmove(text->data + i + 1, text->data + i, text->size++ - i);
        memcpy(text->data + i, (char[]){TIMES_SIGN[0], TIMES_SIGN[1]}, 2);
    }
}

Puzzle filled_puzzle(const Board *board, const Notes *notes, Unknown *unknowns) {
    Puzzle puzzle = *board->puzzle;
    puzzle.unknowns = unknowns;
    for (size_t i = 0; i < board->unknown_count; i++) {
        unknowns[i] = board->names[i];
        if (!notes || !notes->of[i].settled)
            continue;
        unsigned digit = lowest_bit(notes->of[i].possible);
        bool is_decimal = digits_pass_base(&puzzle.rules);
        unknowns[i] = (Unknown){.name_size = 1};
        if (is_decimal || digit >= NAMED_DIGITS)
            unknowns[i].name_size =
                (uint8_t)snprintf(unknowns[i].name, NAME_SIZE, is_decimal ? "%u" : "[%u]", digit);
        else
            unknowns[i].name[0] = digit_character(digit);
    }
    return puzzle;
}

static void say_with(const Move *move, const Expr *expr, const Notes *notes,
                     const uint8_t *digits) {
    if (!move->text)
        return;
    Unknown unknowns[MAX_EXPLAINED];
    Puzzle puzzle = filled_puzzle(move->board, notes, unknowns);
    size_t start = move->text->size;
    draw_expr(&(Pen){.out = move->text, .puzzle = &puzzle, .digits = digits}, expr);
    restyle(move->text, start);
}

void say_expr(const Move *move, const Expr *expr, const uint8_t *digits) {
    say_with(move, expr, nullptr, digits);
}

/* Past base 10, a digit could be taken for a letter, and a whole number does not show its places.
 */
static bool is_shown_in_place(const Move *move, int unknown) {
    const Puzzle *puzzle = move->board->puzzle;
    return !puzzle->unknowns[unknown].is_place &&
           (puzzle->rules.base <= 10 || digits_pass_base(&puzzle->rules));
}

void say_filled(const Move *move, const Expr *expr) {
    if (!move->text)
        return;
    const Board *board = move->board;
    bool used[MAX_EXPLAINED] = {false};
    bool needs_list = false;
    mark_unknowns(expr, used);
    for (int i = 0; (size_t)i < board->unknown_count; i++)
        needs_list |= used[i] && is_settled(move, i) && !is_shown_in_place(move, i);
    say_with(move, expr, needs_list ? nullptr : move->notes, nullptr);
    for (int i = 0, said = 0; needs_list && (size_t)i < board->unknown_count; i++)
        if (used[i] && is_settled(move, i)) {
            say(move, said++ ? ", " : " (with ");
            say_is(move, i, possible_for(move, i));
        }
    say(move, needs_list ? ")" : "");
}

void say_need(const Move *move, const Clue *clue) {
    if (clue->kind == CLUE_GIVEN) {
        say(move, "it is given that ");
        say_expr(move, clue->condition, nullptr);
        return;
    }
    say(move, clue->title ? clue->title : "we");
    say(move, clue->title ? " needs " : " need ");
    say_filled(move, clue->cleared);
}

void say_clue_heading(const Move *move, const Clue *clue) {
    say(move, clue->title ? clue->title : "in ");
    if (!clue->title)
        say_expr(move, clue->cleared, nullptr);
    say(move, ": ");
}

size_t count_words(const char *text, size_t size) {
    size_t count = size > 0;
    for (size_t i = 0; i < size; i++)
        count += text[i] == ' ';
    return count;
}
