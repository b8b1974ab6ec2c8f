/* The planner's passes: with any one of them off, and with all off, the answers are those of a
 * brute force. The puzzles are made so that every pass, and every possible pair, is used. */
#include "brute_force.h"
#include "solve/solver.h"
#include "support.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_WORDS = 7, MOST_PASSES = 32, LONGEST = 4 };

/* A sum, and perhaps the condition that the square of the first word exceeds 11. */
typedef struct {
    size_t count;
    char spellings[MOST_WORDS][LONGEST + 1];
    Word words[MOST_WORDS];
    bool has_product;
} Sum;

static int64_t value_of_word(const Board *board, const Word *word) {
    int64_t value = 0;
    for (size_t column = word->length; column--;)
        value = value * board->rules.base + word_digit(board, word, column);
    return value;
}

static bool sum_holds(const Board *board, void *context) {
    const Sum *sum = context;
    int64_t first = value_of_word(board, sum->words);
    int64_t left = value_of_word(board, &sum->words[sum->count - 1]);
    for (size_t i = 0; i + 1 < sum->count; i++)
        left -= value_of_word(board, &sum->words[i]);
    return !left && (!sum->has_product || first * first > 11);
}

static char symbol_for(Random *random, unsigned digit, unsigned blank_share) {
    return (char)(pick(random, 1, 10) <= blank_share ? '?' : 'A' + digit);
}

/* A true sum in which a letter is a digit. With `is_complete`, the addends use up the digits, so
 * that many letters stand once and are twins. */
static void spell_sum(Sum *sum, Random *random, unsigned base, bool is_complete,
                      unsigned blank_share) {
    unsigned digits[CRYPTA_MAX_BASE], used = 0, longest = pick(random, 1, LONGEST - 1), total = 0;
    assert(base > 1);
    for (unsigned i = 0; i < base; i++) {
        unsigned other = choose(random, i + 1);
        digits[i] = other < i ? digits[other] : i;
        digits[other] = i;
    }
    size_t wanted = pick(random, 2, 4);
    for (; sum->count + 1 < MOST_WORDS && (sum->count < wanted || (is_complete && used < base));
         sum->count++) {
        unsigned value = 0;
        for (unsigned i = 0, length = one_in(random, 3) ? pick(random, 1, longest) : longest;
             i < length; i++) {
            unsigned digit =
                is_complete && !one_in(random, 4) ? digits[used++ % base] : choose(random, base);
            value = value * base + digit;
            sum->spellings[sum->count][i] = symbol_for(random, digit, blank_share);
        }
        total += value;
    }
    size_t length = 1;
    for (unsigned rest = total; rest >= base; rest /= base)
        length++;
    for (; length--; total /= base)
        sum->spellings[sum->count][length] = symbol_for(random, total % base, blank_share);
    sum->count++;
}

static bool make_puzzle(Random *random, Board *board, Sum *sum, Buffer *text) {
    bool has_blanks = one_in(random, 4);
    unsigned base = has_blanks ? pick(random, 3, 4) + 1 : pick(random, 5, 8);
    *board = (Board){
        .rules = {.base = base, .digits = digits_below(base), .leading_zeros = one_in(random, 2)}};
    board->rules.repeats = has_blanks && one_in(random, 2);
    *sum = (Sum){};
    spell_sum(sum, random, base, !has_blanks && !one_in(random, 4), has_blanks ? 5 : 0);
    for (size_t i = 0; i < sum->count; i++) {
        if (board->count + LONGEST > MOST_UNKNOWNS)
            return false;
        sum->words[i] = board_word(board, sum->spellings[i]);
        buffer_format(text, "%s%s", !i ? "" : i + 1 < sum->count ? "+" : "=", sum->spellings[i]);
    }
    /* With the total's last digit in a call, the sum is linear only once it is rewritten. */
    if (one_in(random, 3)) {
        char units = buffer_string(text)[text->size - 1];
        text->size--;
        buffer_format(text, "0+digitsum(%c)", units);
    }
    /* A letter that only equals itself is free. */
    if (one_in(random, 3)) {
        board_word(board, "Z");
        buffer_text(text, "; Z=Z");
    }
    if ((sum->has_product = !has_blanks && one_in(random, 3)))
        buffer_format(text, "; %s*%s>'11'", sum->spellings[0], sum->spellings[0]);
    buffer_byte(text, ';');
    return board_size(board) <= 80000;
}

typedef struct {
    uint64_t together[MOST_PASSES][MOST_PASSES]; /* plans that used both, on a solvable puzzle */
    uint64_t checks[1 << 17];                    /* by the set of passes that a plan used */
} Uses;

/* Returns the passes that the count used. */
static PassSet check_answers(Solver *solver, const crypta_puzzle *puzzle, const Buffer *expected,
                             const char *text) {
    Buffer rows = {};
    size_t width = crypta_unknown_count(puzzle);
    uint64_t listed = run_search(solver, puzzle, (crypta_search){}, &rows);
    uint64_t counted = run_search(solver, puzzle, (crypta_search){}, nullptr);
    if (counted * width != expected->size || !same_when_sorted(&rows, expected, puzzle))
        fail_msg("%s in base %u, with passes %x off and boldness %g, counts %u and lists %u of %zu",
                 text, puzzle->rules.base, (unsigned)solver->tuning.passes_off,
                 solver->tuning.boldness, (unsigned)counted, (unsigned)listed,
                 expected->size / width);
    crypta_buffer_free(&rows);
    return solver->plan.passes_used;
}

static void check_every_switch(Solver *solver, const crypta_puzzle *puzzle, const Buffer *expected,
                               const char *text, Uses *uses) {
    PassSet switchable = 0;
    solver->tuning.passes_off = 0;
    PassSet used = check_answers(solver, puzzle, expected, text);
    for (size_t i = 0; i < pass_count(); i++) {
        switchable |= (PassSet)(pass_name(i) != nullptr) << i;
        for (size_t j = 0; expected->size && j < pass_count(); j++)
            uses->together[i][j] += used >> i & used >> j & 1;
        solver->tuning.passes_off = (PassSet)1 << i;
        if (pass_name(i))
            assert_false(check_answers(solver, puzzle, expected, text) & solver->tuning.passes_off);
    }
    solver->tuning.passes_off = switchable;
    assert_false(check_answers(solver, puzzle, expected, text) & switchable);
}

static bool exclude_each_other(const char *a, const char *b) {
    static const char *const pairs[][2] = {
        /* The cheap way to order is for searches too small for the thorough one. */
        {"low-columns", "tighten"},
        {"low-columns", "beam"},
        {"low-columns", "gather-twins"},
        {"low-columns", "drop-columns"},
        {"low-columns", "merge"},
        {"low-columns", "sieve"},
        /* The digit sum needs every unknown to be a letter that is searched. */
        {"free-unknowns", "lighten"},
        {"free-unknowns", "digit-sum"},
        {"lighten", "merge"},
        {"digit-sum", "merge"},
        /* Lightening leaves a weight of 0 for the last letter, so there is nothing more to take. */
        {"lighten", "digit-sum"},
        /* Merging has no constraints. */
        {"merge", "sieve"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (!strcmp(pairs[i][0], a) && !strcmp(pairs[i][1], b))
            return true;
    return false;
}

/* tests/test_engines.c has these, which take the place of the other passes. */
static bool is_planning(const char *name) {
    return name && strcmp(name, "lattice") != 0 && strcmp(name, "narrowing") != 0;
}

static void check_uses(const Uses *uses) {
    for (size_t i = 0; i < pass_count(); i++)
        for (size_t j = i; j < pass_count(); j++)
            if (is_planning(pass_name(i)) && is_planning(pass_name(j)) && !uses->together[i][j] &&
                !exclude_each_other(pass_name(i), pass_name(j)))
                fail_msg("%s and %s were never used together", pass_name(i), pass_name(j));
}

/* Some sets of passes are rare, so many puzzles are planned, and a few of each set are checked. */
static bool is_wanted(Solver *solver, const crypta_puzzle *puzzle, Uses *uses) {
    crypta_result result;
    solver->tuning.passes_off = 0;
    assert_true(crypta_solve(solver, puzzle, nullptr, &result, nullptr));
    return uses->checks[scramble(solver->plan.passes_used) % COUNT_OF(uses->checks)]++ <
           case_count(12);
}

static void no_pass_changes_the_answers(void **) {
    static const double boldness[] = {1, 10, 100, 1e9};
    static Uses uses;
    Solver *solver = crypta_solver_new(nullptr, nullptr);
    for (uint64_t seed = 0; seed < case_count(50000); seed++) {
        Random random = {seed};
        Board board;
        Sum sum;
        Buffer text = {}, expected = {};
        if (make_puzzle(&random, &board, &sum, &text)) {
            crypta_puzzle *puzzle = parsed(buffer_string(&text), &board.rules);
            solver->tuning.boldness = boldness[choose(&random, COUNT_OF(boldness))];
            if (is_wanted(solver, puzzle, &uses)) {
                brute_force(&board, sum_holds, &sum, &expected);
                check_every_switch(solver, puzzle, &expected, text.data, &uses);
            }
            crypta_puzzle_free(puzzle);
        }
        crypta_buffer_free(&text);
        crypta_buffer_free(&expected);
    }
    crypta_solver_free(solver);
    check_uses(&uses);
}

static bool were_used_together(const Uses *uses, const char *a, const char *b) {
    bool found = false;
    for (size_t i = 0; i < pass_count(); i++)
        for (size_t j = 0; j < pass_count(); j++)
            found |= uses->together[i][j] && pass_name(i) && pass_name(j) &&
                     !strcmp(pass_name(i), a) && !strcmp(pass_name(j), b);
    return found;
}

/* Here the digit sum is taken in a search that is large enough for twins to be moved. */
static void passes_agree_on_a_sum_of_every_digit(void **) {
    static const char text[] = "WHY+BUY+MAD+GUY=MUTT";
    static Uses uses;
    Board board = {.rules = {.base = 10, .digits = digits_below(10)}};
    Sum sum = {.count = 5, .spellings = {"WHY", "BUY", "MAD", "GUY", "MUTT"}};
    for (size_t i = 0; i < sum.count; i++)
        sum.words[i] = board_word(&board, sum.spellings[i]);
    Buffer expected = {};
    brute_force(&board, sum_holds, &sum, &expected);
    Solver *solver = crypta_solver_new(nullptr, nullptr);
    crypta_puzzle *puzzle = parsed(text, nullptr);
    solver->tuning.boldness = 10;
    check_every_switch(solver, puzzle, &expected, text, &uses);
    assert_true(were_used_together(&uses, "gather-twins", "digit-sum"));
    crypta_puzzle_free(puzzle);
    crypta_solver_free(solver);
    crypta_buffer_free(&expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_pass_changes_the_answers),
                                       cmocka_unit_test(passes_agree_on_a_sum_of_every_digit)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
