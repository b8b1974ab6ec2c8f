/* A puzzle as a MiniZinc model, or as data for examples/sum.mzn. */
#include "base/error.h"
#include "base/unicode.h"
#include "draw/line.h"
#include "model/columns.h"
#include "print/minizinc_expr.h"

#include <crypta/print.h>

static void print_digit_set(Buffer *out, DigitSet digits) {
    if (digits &&
        digits == (digits_below(highest_bit(digits) + 1) & ~digits_below(lowest_bit(digits)))) {
        buffer_format(out, "%u..%u", lowest_bit(digits), highest_bit(digits));
        return;
    }
    buffer_byte(out, '{');
    for (DigitSet left = digits; left; left &= left - 1)
        buffer_format(out, "%s%u", left == digits ? "" : ", ", lowest_bit(left));
    buffer_byte(out, '}');
}

/* A whole number has one variable for all its places. */
static bool has_variable(const Puzzle *puzzle, size_t unknown) {
    return is_named(puzzle, unknown) || is_blank(&puzzle->unknowns[unknown]);
}

static void print_domain(Buffer *out, const Puzzle *puzzle, size_t unknown) {
    if (!puzzle->unknowns[unknown].is_place) {
        print_digit_set(out, allowed_digits(puzzle, unknown));
        return;
    }
    const WholeNumber *number = whole_number_named(puzzle, &puzzle->unknowns[unknown]);
    buffer_format(out, "%ld..%ld", (long)number->least, (long)number->most);
}

static void print_array(Buffer *out, const Puzzle *puzzle, bool (*is_wanted)(const Unknown *)) {
    buffer_byte(out, '[');
    for (size_t i = 0, count = 0; i < puzzle->unknown_count; i++) {
        if (!is_wanted(&puzzle->unknowns[i]))
            continue;
        buffer_text(out, count++ ? ", " : "");
        print_variable(out, puzzle, i);
    }
    buffer_byte(out, ']');
}

static void print_variables(Buffer *out, const Puzzle *puzzle) {
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        const Unknown *unknown = &puzzle->unknowns[i];
        if (!has_variable(puzzle, i))
            continue;
        buffer_text(out, "var ");
        print_domain(out, puzzle, i);
        buffer_text(out, ": ");
        print_variable(out, puzzle, i);
        bool renamed = !is_blank(unknown) && (unknown->name_size > 1 || unknown->name[0] < 'A');
        buffer_format(out, renamed ? "; %% %s\n" : ";%.0s\n", unknown->name);
    }
}

static bool keeps_blanks_from_letters(const Puzzle *puzzle) {
    return keeps_blanks_apart(puzzle) && count_letters(puzzle);
}

static void print_rules(Buffer *out, const Puzzle *puzzle) {
    if (!puzzle->rules.repeats && count_letters(puzzle)) {
        buffer_text(out, "\nconstraint alldifferent(");
        print_array(out, puzzle, is_digit_letter);
        buffer_text(out, ");\n");
    }
    if (keeps_blanks_from_letters(puzzle)) {
        buffer_text(out, "constraint forall(blank in ");
        print_array(out, puzzle, is_blank);
        buffer_text(out, ", letter in ");
        print_array(out, puzzle, is_digit_letter);
        buffer_text(out, ")(blank != letter);\n");
    }
    if (puzzle->breaks_zero_rule)
        buffer_text(out, "constraint false; % a word starts with a written 0\n");
}

/* The terms of one sign, which make one side of a column's equation. */
static void print_column_side(Buffer *out, const Puzzle *puzzle, const int64_t *weights,
                              int64_t constant, int sign) {
    size_t start = out->size;
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        if (weights[i] * sign <= 0)
            continue;
        buffer_text(out, out->size > start ? " + " : "");
        if (weights[i] != sign)
            buffer_format(out, "%ld * ", (long)(weights[i] * sign));
        print_variable(out, puzzle, i);
    }
    if (constant * sign > 0 || out->size == start)
        buffer_format(out, "%s%ld", out->size > start ? " + " : "",
                      constant * sign > 0 ? (long)(constant * sign) : 0L);
}

static void print_columns(Buffer *out, const Puzzle *puzzle, const ColumnSum *sum, unsigned number,
                          int64_t *weights) {
    long reach[2] = {0, 0};
    for (size_t i = 0; i < sum->count; i++)
        reach[sum->addends[i].times > 0] += sum->addends[i].times;
    buffer_format(out, "array[1..%lu] of var %ld..%ld: carry%u;\n", (unsigned long)sum->width - 1,
                  reach[0], reach[1], number);
    for (unsigned long column = 0; column < sum->width; column++) {
        int64_t constant = column_weights(sum, column, puzzle->unknown_count, weights);
        buffer_text(out, "constraint ");
        print_column_side(out, puzzle, weights, constant, 1);
        if (column)
            buffer_format(out, " + carry%u[%lu]", number, column);
        buffer_text(out, " = ");
        print_column_side(out, puzzle, weights, constant, -1);
        if (column + 1 < sum->width)
            buffer_format(out, " + base * carry%u[%lu]", number, column + 1);
        buffer_text(out, ";\n");
    }
}

static bool refuse(Translator *translator, const char *text, size_t size, crypta_error *error) {
    enum { LONGEST_QUOTE = 80 };
    return FAIL(error, CRYPTA_BAD_INPUT, "cannot export %.*s: %s%s%s",
                (int)(size <= LONGEST_QUOTE ? size : whole_characters(text, LONGEST_QUOTE)), text,
                translator->obstacle, translator->culprit ? ", at " : "",
                operators[translator->culprit].text);
}

/* The model has no variables for the places of a whole number. */
static bool has_columns(const Puzzle *puzzle, const ColumnSum *sum) {
    for (size_t i = 0; sum->addends && i < sum->count; i++) {
        Symbol symbol = sum->addends[i].word->symbols[0];
        if (!is_written(symbol) && puzzle->unknowns[symbol].is_place)
            return false;
    }
    return sum->addends != nullptr;
}

static bool print_constraints(Buffer *out, Translator *translator, crypta_error *error) {
    const Puzzle *puzzle = translator->puzzle;
    unsigned sum_count = 0;
    ArenaMark mark = arena_mark(&translator->arena);
    for (const Expr *condition = puzzle->conditions; condition; condition = condition->next) {
        buffer_text(out, "\n% ");
        size_t start = out->size;
        draw_expr(&(Pen){.out = out, .puzzle = puzzle}, condition);
        size_t size = out->size - start;
        buffer_byte(out, '\n');
        arena_release(&translator->arena, mark);
        bool translated = translate_condition(translator, condition);
        ColumnSum sum = column_sum_of(puzzle, condition, &translator->arena);
        int64_t *weights = ARENA_NEW(&translator->arena, int64_t, puzzle->unknown_count);
        if (out->failed || translator->arena.failed)
            return fail_no_memory(error);
        if (!translated && !has_columns(puzzle, &sum))
            return refuse(translator, out->data + start, size, error);
        if (!translated)
            print_columns(out, puzzle, &sum, ++sum_count, weights);
    }
    return true;
}

static bool print_solve_item(Buffer *out, Translator *translator, crypta_error *error) {
    const Puzzle *puzzle = translator->puzzle;
    buffer_byte(out, '\n');
    const char *goal = puzzle->goal ? translate_goal(translator, puzzle->goal) : "";
    if (!goal)
        return refuse(translator, "the goal", strlen("the goal"), error);
    buffer_format(out, "solve %s%s;\n\noutput [",
                  !puzzle->goal        ? "satisfy"
                  : puzzle->maximizing ? "maximize "
                                       : "minimize ",
                  goal);
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        if (!has_variable(puzzle, i))
            continue;
        buffer_format(out, "\"%s%s=\\(", i ? " " : "", puzzle->unknowns[i].name);
        print_variable(out, puzzle, i);
        buffer_text(out, ")\", ");
    }
    buffer_text(out, "\"\\n\"];\n");
    return true;
}

static void print_title(Buffer *out, const Puzzle *puzzle) {
    buffer_text(out, "% ");
    draw_line(&(Pen){.out = out, .puzzle = puzzle});
    buffer_byte(out, '\n');
}

static bool print_model(Buffer *out, Translator *translator, crypta_error *error) {
    const Puzzle *puzzle = translator->puzzle;
    print_title(out, puzzle);
    buffer_format(out, "include \"alldifferent.mzn\";\n\nint: base = %u;\n\n", puzzle->rules.base);
    print_variables(out, puzzle);
    print_rules(out, puzzle);
    uint8_t *ends = ARENA_NEW(&translator->arena, uint8_t, 2 * puzzle->unknown_count);
    if (!ends)
        return fail_no_memory(error);
    translator->extremes = (Extremes){puzzle->rules.base, {ends, ends + puzzle->unknown_count}};
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        DigitSet digits = allowed_digits(puzzle, i);
        translator->extremes.digits[0][i] = (uint8_t)(digits ? lowest_bit(digits) : 0);
        translator->extremes.digits[1][i] = (uint8_t)highest_bit(digits | 1);
    }
    if (!print_constraints(out, translator, error) || !print_solve_item(out, translator, error))
        return false;
    print_helpers(out, translator->uses);
    return true;
}

/* The generic model has no room for a given, unless it just limits one letter's digits. */
static bool apply_givens(const Puzzle *puzzle, DigitSet *domains, Arena *arena) {
    size_t count = puzzle->unknown_count;
    uint8_t *trial = ARENA_ZEROED(arena, uint8_t, count);
    bool *used = ARENA_NEW(arena, bool, count);
    for (const Expr *given = puzzle->conditions->next; trial && used && given;
         given = given->next) {
        mark_unknowns(given, memset(used, false, count));
        const bool *first = memchr(used, true, count);
        size_t letter = first ? (size_t)(first - used) : 0;
        if (!first || memchr(first + 1, true, count - letter - 1) ||
            !filter_digits(arena, puzzle->rules.base, trial, given, letter, &domains[letter]))
            return false;
    }
    return true;
}

static void print_column_data(Buffer *out, const Puzzle *puzzle, const ColumnSum *sum,
                              int64_t *weights) {
    buffer_format(
        out,
        "column_count = %lu;\n\n%% One row for each column of the sum, units first.\nweight = [|",
        (unsigned long)sum->width);
    for (size_t column = 0; column < sum->width; column++) {
        column_weights(sum, column, puzzle->unknown_count, weights);
        for (size_t i = 0; i < puzzle->unknown_count; i++)
            buffer_format(out, "%s%2ld", i ? ", " : "\n  ", (long)weights[i]);
        buffer_text(out, " |");
    }
    buffer_text(out, "];\nwritten = [");
    for (size_t column = 0; column < sum->width; column++)
        buffer_format(out, "%s%ld", column ? ", " : "",
                      (long)column_weights(sum, column, puzzle->unknown_count, weights));
    buffer_text(out, "];\n");
}

static bool refuse_data(const Puzzle *puzzle, const char *what_it_takes, crypta_error *error) {
    return FAIL(error, CRYPTA_BAD_INPUT,
                "the generic model takes %s; leave out %s for a model of this puzzle",
                what_it_takes, option_name(&puzzle->rules, "the request for data"));
}

static bool print_data(Buffer *out, const Puzzle *puzzle, Arena *arena, crypta_error *error) {
    if (puzzle->whole_number_count)
        return refuse_data(puzzle, "no whole numbers", error);
    if (keeps_blanks_from_letters(puzzle))
        return refuse_data(puzzle, "no blanks that must be unlike the letters", error);
    if (puzzle->digit_bound > puzzle->rules.base)
        return refuse_data(puzzle, "no digits past the base", error);
    size_t count = puzzle->unknown_count;
    DigitSet *domains = ARENA_NEW(arena, DigitSet, count);
    int64_t *weights = ARENA_NEW(arena, int64_t, count);
    if (!domains || !weights)
        return false;
    for (size_t i = 0; i < count; i++)
        domains[i] = puzzle->breaks_zero_rule ? 0 : allowed_digits(puzzle, i);
    ColumnSum sum = column_sum_of(puzzle, puzzle->conditions, arena);
    if (!sum.addends || !count || puzzle->goal || !apply_givens(puzzle, domains, arena))
        return refuse_data(puzzle, "one sum with letters, and conditions on single letters", error);
    print_title(out, puzzle);
    buffer_format(out, "base = %u;\nname = [", puzzle->rules.base);
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "%s\"%s\"", i ? ", " : "", puzzle->unknowns[i].name);
    buffer_text(out, "];\nallowed = [");
    for (size_t i = 0; i < count; i++) {
        buffer_text(out, i ? ", " : "");
        print_digit_set(out, domains[i]);
    }
    buffer_text(out, "];\ndistinct = [");
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "%s%s", i ? ", " : "", is_distinct(puzzle, i) ? "true" : "false");
    buffer_text(out, "];\n");
    print_column_data(out, puzzle, &sum, weights);
    return true;
}

bool crypta_export(crypta_buffer *out, const crypta_puzzle *puzzle, bool data,
                   crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(out, "the buffer", error) || !check_puzzle(puzzle, error))
        return false;
    Translator translator = {.puzzle = puzzle, .out = out};
    size_t start = out->size;
    bool printed = data ? print_data(out, puzzle, &translator.arena, error)
                        : print_model(out, &translator, error);
    if (out->failed || translator.arena.failed)
        printed = fail_no_memory(error);
    if (!printed)
        out->size = start;
    arena_free(&translator.arena);
    return printed;
}
