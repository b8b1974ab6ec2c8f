#include "explain/phrases.h"

#include "draw/line.h"

void say(const Move *move, const char *text) {
    if (move->text)
        buffer_text(move->text, text);
}

void say_number(const Move *move, int64_t number) {
    say(move, number < 0 ? "-" : "");
    if (move->text)
        buffer_number(move->text, magnitude_of(number));
}

void say_joint(const Move *move, size_t index, size_t count, const char *conjunction) {
    say(move, !index ? "" : index + 1 < count ? ", " : conjunction);
}

void say_name(const Move *move, int variable) {
    const Board *board = move->board;
    say(move, is_carry(board, variable) ? "carry" : board->puzzle.unknowns[variable].name);
    if (is_carry(board, variable))
        say_number(move, (int64_t)board->variables[variable].column + 1);
}

void say_names(const Move *move, const int *variables, size_t count) {
    for (size_t i = 0; i < count; i++) {
        say_joint(move, i, count, " and ");
        say_name(move, variables[i]);
    }
}

/* The values that are said together with the lowest: a run of three or more, or it alone. */
static DigitSet first_run(DigitSet values) {
    DigitSet lowest = values & (0 - values), run = values & ~(values + lowest);
    return bit_count(run) > 2 ? run : lowest;
}

void say_values(const Move *move, int variable, DigitSet values) {
    int64_t least = move->board->variables[variable].least;
    for (DigitSet left = values, run; move->text && left; left &= ~run) {
        run = first_run(left);
        say(move, left == values ? "" : left == run ? " or " : ", ");
        say_number(move, least + lowest_bit(run));
        if (!is_single(run)) {
            say(move, " to ");
            say_number(move, least + highest_bit(run));
        }
    }
}

void say_is(const Move *move, int variable, DigitSet values) {
    say_name(move, variable);
    say(move, is_single(values) ? " = " : " is ");
    say_values(move, variable, values);
}

static bool are_alike(const Move *move, int a, int b) {
    return possible_for(move, a) == possible_for(move, b) &&
           is_carry(move->board, a) == is_carry(move->board, b);
}

void say_ranges(const Move *move, const int *variables, size_t count) {
    for (size_t i = 0; move->text && i < count; i++) {
        int group[MAX_VARIABLES];
        size_t size = 0;
        for (size_t j = 0; j < count; j++)
            if (are_alike(move, variables[i], variables[j]))
                group[size++] = variables[j];
        if (!size || group[0] != variables[i])
            continue;
        say(move, i ? "; " : "");
        say_names(move, group, size);
        say(move, ": ");
        say_values(move, variables[i], possible_for(move, variables[i]));
    }
}

/* Steps write a times sign where the puzzle's own text has a star. */
static void restyle(Buffer *text, size_t start) {
    for (size_t i = start; i < text->size && buffer_reserve(text, 1); i++) {
        if (text->data[i] != '*')
            continue;
        memmove(text->data + i + 1, text->data + i, text->size++ - i);
        memcpy(text->data + i, (char[]){TIMES_SIGN[0], TIMES_SIGN[1]}, 2);
    }
}

void say_expr(const Move *move, const Expr *expr, const uint8_t *digits) {
    if (!move->text)
        return;
    size_t start = move->text->size;
    draw_expr(&(Pen){.out = move->text, .puzzle = &move->board->puzzle, .digits = digits}, expr);
    restyle(move->text, start);
}

void say_need(const Move *move, const Expr *condition) {
    say(move, "We need ");
    say_expr(move, condition, NULL);
    say(move, ". ");
}

bool say_settled(const Move *move, const char *lead, const int *variables, size_t count) {
    size_t total = 0, said = 0;
    for (size_t i = 0; i < count; i++)
        total += move->known[variables[i]].settled;
    say(move, total ? lead : "");
    for (size_t i = 0; i < count; i++) {
        if (!move->known[variables[i]].settled)
            continue;
        say_joint(move, said++, total, " and ");
        say_is(move, variables[i], possible_for(move, variables[i]));
    }
    return total > 0;
}
