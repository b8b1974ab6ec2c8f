#include "print/remarks.h"

#include "print/solutions.h"

#include <stdlib.h>

/* The nodes bound the work repeatably. The time is for puzzles whose numbers are huge. */
crypta_search brief_search(void) {
    return (crypta_search){.node_limit = 1000000, .timeout = 0.5};
}

/* The words on one side of an equation. */
typedef struct {
    size_t count, longest;
} Side;

static bool note_word(void *context, const Expr *word, int sign) {
    Side *side = context;
    side->count++;
    side->longest = word->length > side->longest ? word->length : side->longest;
    return word->kind == EXPR_WORD && sign > 0;
}

static bool print_length_reason(Buffer *out, const Expr *condition, unsigned base) {
    Side sides[2] = {};
    if (test_of(condition) != OP_EQUAL ||
        !each_addend(side_of(condition, 0), 1, note_word, sides) ||
        !each_addend(side_of(condition, 1), 1, note_word, sides + 1))
        return false;
    Side addends = sides[sides->count == 1], total = sides[sides->count != 1];
    if (total.count > 1 || addends.count == 1)
        return false;
    size_t longest = addends.longest;
    size_t reach = longest;
    for (size_t carry = addends.count - 1; carry; carry /= base)
        reach++;
    if (total.longest < longest)
        buffer_format(out, "The total is too short: an addend has %lu digits, and it has %lu.\n",
                      (unsigned long)longest, (unsigned long)total.longest);
    else if (total.longest > reach)
        buffer_format(out, "The total is too long: the addends reach %lu digits, and it has %lu.\n",
                      (unsigned long)reach, (unsigned long)total.longest);
    return total.longest < longest || total.longest > reach;
}

void print_plain_reason(Buffer *out, const Puzzle *puzzle) {
    const crypta_rules *rules = &puzzle->rules;
    size_t letters = count_letters(puzzle);
    if (!rules->repeats && letters > bit_count(puzzle->letter_digits))
        buffer_format(out, "There are %lu letters for %u digits.\n", (unsigned long)letters,
                      bit_count(puzzle->letter_digits));
    else if (puzzle->breaks_zero_rule)
        buffer_text(out, "A word starts with a written 0.\n");
    else if (!rules->leading_zeros && !puzzle->domains)
        for (const Expr *each = puzzle->conditions; each != *puzzle->givens; each = each->next)
            if (print_length_reason(out, each, rules->base))
                return;
}

typedef struct {
    size_t width;
    uint8_t digits[MAX_UNKNOWNS]; /* that are the same in all solutions */
    uint32_t uses[][CRYPTA_MAX_BASE];
} Census;

static bool take_census(void *context, const uint8_t *rows, size_t count) {
    Census *census = context;
    for (; count--; rows += census->width)
        for (size_t i = 0; i < census->width; i++)
            census->uses[i][rows[i]]++;
    return true;
}

/* The digit that the letter has in exactly `count` solutions; the bound if there is none. */
static unsigned digit_used(const Census *census, const Puzzle *puzzle, size_t letter,
                           uint64_t count) {
    unsigned digit = is_digit_letter(&puzzle->unknowns[letter]) ? 0 : puzzle->digit_bound;
    while (digit < puzzle->digit_bound && census->uses[letter][digit] != count)
        digit++;
    return digit;
}

static void print_census(Buffer *out, const Puzzle *puzzle, Census *census, uint64_t count) {
    uint8_t *digits = census->digits;
    bool any = false;
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        digits[i] = (uint8_t)digit_used(census, puzzle, i, count);
        if (digits[i] == puzzle->digit_bound)
            continue;
        buffer_text(out, any ? " " : "The same in all: ");
        print_assignment(&(Pen){.out = out, .puzzle = puzzle, .digits = digits}, i);
        any = true;
    }
    buffer_repeat(out, '\n', any);
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        unsigned digit = digit_used(census, puzzle, i, 1);
        const char *name = puzzle->unknowns[i].name;
        /* In a given, a letter that is a written digit would be read as that number. */
        if (digit < puzzle->digit_bound && (name[0] < '0' || name[0] > '9')) {
            buffer_format(out, "Unique with %s %s=%u\n", option_name(&puzzle->rules, "the given"),
                          name, digit);
            return;
        }
    }
}

void print_setter_hints(Buffer *out, crypta_solver *solver, const Puzzle *puzzle) {
    Census *census = calloc(1, sizeof *census + puzzle->unknown_count * sizeof *census->uses);
    out->failed |= !census;
    if (!census)
        return;
    census->width = puzzle->unknown_count;
    crypta_search search = brief_search();
    search.on_solutions = take_census;
    search.context = census;
    crypta_result result;
    crypta_error error;
    if (!crypta_solve(solver, puzzle, &search, &result, &error))
        out->failed |= error.status == CRYPTA_NO_MEMORY;
    else if (result.complete)
        print_census(out, puzzle, census, result.count);
    free(census);
}
