/* Each step of a sum follows from what it cites, and the checker notices when one does not. */
#include "step_checker.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

enum { MUTANTS_OF_EACH = 10 };

typedef struct {
    PlainSum sum;
    char text[(SUM_TERMS + 1) * (SUM_WIDTH + 1)];
    crypta_explanation *explanation;
    size_t unknown_count;
    uint64_t solution_count; /* up to 2 */
    uint8_t solution[SUM_UNKNOWNS];
} Sample;

/* Explaining takes most of the time, so the tests share the explanations. */
static Sample *samples;
static size_t sample_count;

/* Capitals stand for the digits in a shuffled order. */
static void draw_key(Random *random, unsigned base, char *key) {
    for (unsigned digit = 0; digit < base; digit++) {
        unsigned other = choose(random, digit + 1);
        key[digit] = key[other];
        key[other] = (char)('A' + digit);
    }
}

static void spell(Random *random, const PlainSum *sum, const char *key, int64_t value, char *word) {
    size_t length = 1;
    for (int64_t rest = value; rest >= sum->base; rest /= sum->base)
        length++;
    length += sum->leading_zeros && one_in(random, 6);
    for (word[length] = '\0'; length--; value /= sum->base)
        word[length] = key[value % sum->base];
}

/* Returns false if the total is below 0. */
static bool draw_words(Random *random, PlainSum *sum, const char *key) {
    unsigned length =
        sum->base < 6 ? pick(random, 2, 5) : pick(random, 3, 8 - (sum->term_count > 2));
    bool subtracts = one_in(random, 4);
    int64_t total = 0;
    for (size_t i = 0; i < sum->term_count; i++) {
        int64_t value = pick(random, 1, sum->base - 1);
        for (unsigned left = i && one_in(random, 3) ? pick(random, 1, length) : length; --left;)
            value = value * sum->base + choose(random, sum->base);
        sum->is_subtracted[i] = subtracts && i && (i == 1 || one_in(random, 2));
        total += sum->is_subtracted[i] ? -value : value;
        spell(random, sum, key, value, sum->words[i]);
    }
    spell(random, sum, key, total < 0 ? 0 : total, sum->words[sum->term_count]);
    return total >= 0;
}

static char *any_symbol(Random *random, PlainSum *sum) {
    char *word = sum->words[choose(random, (unsigned)sum->term_count + 1)];
    return word + choose(random, (unsigned)strlen(word));
}

/* Some digits are written out or blank, and a wrong letter or given mostly leaves no solution. */
static void vary(Random *random, PlainSum *sum, const char *key) {
    if (one_in(random, 6))
        *any_symbol(random, sum) = key[choose(random, sum->base)];
    for (unsigned left = one_in(random, 4) ? pick(random, 1, 4) : 0; left--;) {
        char *symbol = any_symbol(random, sum);
        const char *digit = strchr(key, *symbol);
        /* A final `?` would be read as punctuation. */
        if (digit && digit > key && digit - key < 10)
            *symbol = (char)(symbol[1] && one_in(random, 3) ? '?' : '0' + (digit - key));
    }
    char letter = *any_symbol(random, sum);
    const char *digit = strchr(key, letter);
    if (digit && digit - key < 10 && one_in(random, 8)) {
        sum->given_letter = letter;
        sum->given_digit = one_in(random, 3) ? choose(random, 2) : (unsigned)(digit - key);
    }
}

static PlainSum draw_sum(Random *random) {
    static const unsigned bases[] = {10, 10, 10, 10, 10, 10, 10, 2,  3,
                                     4,  5,  6,  7,  8,  9,  11, 12, 16};
    PlainSum sum = {.term_count = one_in(random, 3) ? pick(random, 3, SUM_TERMS) : 2};
    sum.base = bases[choose(random, COUNT_OF(bases))];
    sum.repeats = one_in(random, 8);
    sum.leading_zeros = one_in(random, 5);
    sum.no_lone_zero = one_in(random, 5);
    sum.digits = digits_below(sum.base);
    if (sum.base > 2 && one_in(random, 12))
        sum.digits &= ~only_digit(choose(random, sum.base));
    char key[17] = "";
    draw_key(random, sum.base, key);
    while (!draw_words(random, &sum, key))
        continue;
    vary(random, &sum, key);
    return sum;
}

/* The caller frees the puzzle. */
static crypta_puzzle *solve_sample(crypta_solver *solver, Sample *sample) {
    const PlainSum *sum = &sample->sum;
    for (size_t i = 0, size = 0; i <= sum->term_count; i++) {
        const char *sign = i == sum->term_count ? "=" : sum->is_subtracted[i] ? "-" : i ? "+" : "";
        size += (size_t)snprintf(sample->text + size, sizeof sample->text - size, "%s%s", sign,
                                 sum->words[i]);
    }
    const char given[] = {sum->given_letter, '=', (char)('0' + sum->given_digit), '\0'};
    crypta_rules rules = {.base = sum->base,
                          .digits = sum->digits,
                          .repeats = sum->repeats,
                          .leading_zeros = sum->leading_zeros,
                          .no_lone_zero = sum->no_lone_zero,
                          .givens = (const char *[]){given},
                          .given_count = sum->given_letter != 0};
    crypta_puzzle *puzzle = parsed(sample->text, &rules);
    Buffer rows = {};
    sample->unknown_count = crypta_unknown_count(puzzle);
    sample->solution_count = run_search(solver, puzzle, (crypta_search){.limit = 2}, &rows);
    if (sample->solution_count)
        memcpy(sample->solution, rows.data, sample->unknown_count);
    crypta_buffer_free(&rows);
    return puzzle;
}

/* Sums with one solution matter most, so half of the samples are drawn until they have one. */
static void draw_sample(crypta_solver *solver, Sample *sample, uint64_t seed) {
    Random random = {seed};
    do {
        sample->sum = draw_sum(&random);
        crypta_puzzle_free(solve_sample(solver, sample));
    } while (seed % 2 && sample->solution_count != 1);
}

static int explain_samples(void **state) {
    static const PlainSum classics[] = {
        {2, {"SEND", "MORE", "MONEY"}, .base = 10, .digits = 0x3FF},
        {2, {"MONEY", "MORE", "SEND"}, {false, true}, .base = 10, .digits = 0x3FF},
        {2, {"CROSS", "ROADS", "DANGER"}, .base = 10, .digits = 0x3FF},
        {2, {"DONALD", "GERALD", "ROBERT"}, .base = 10, .digits = 0x3FF},
        {2, {"TWO", "TWO", "FOUR"}, .base = 10, .digits = 0x3FF},
        {3, {"FORTY", "TEN", "TEN", "SIXTY"}, .base = 10, .digits = 0x3FF},
        {4, {"SATURN", "URANUS", "NEPTUNE", "PLUTO", "PLANETS"}, .base = 10, .digits = 0x3FF},
    };
    if (use_utf8(state))
        return -1;
    sample_count = COUNT_OF(classics) + case_count(340);
    samples = calloc(sample_count, sizeof *samples);
    crypta_solver *solver = crypta_solver_new(nullptr, nullptr);
    for (size_t i = 0; samples && i < sample_count; i++) {
        if (i < COUNT_OF(classics))
            samples[i].sum = classics[i];
        else
            draw_sample(solver, &samples[i], i);
        crypta_puzzle *puzzle = solve_sample(solver, &samples[i]);
        samples[i].explanation = crypta_explain(solver, puzzle, 0, nullptr);
        assert_non_null(samples[i].explanation);
        crypta_puzzle_free(puzzle);
    }
    crypta_solver_free(solver);
    return samples ? 0 : -1;
}

static int free_samples(void **) {
    for (size_t i = 0; samples && i < sample_count; i++)
        crypta_explanation_free(samples[i].explanation);
    free(samples);
    return 0;
}

static void report(const Sample *sample, StepVerdict verdict) {
    const PlainSum *sum = &sample->sum;
    const crypta_explanation *explanation = sample->explanation;
    print_error("%s (base %u, digits %llx, repeats %d, leading zeros %d, no lone zero %d, given "
                "%c=%u)\n  step %zu: %s\n  %s\n",
                sample->text, sum->base, (unsigned long long)sum->digits, sum->repeats,
                sum->leading_zeros, sum->no_lone_zero, sum->given_letter ? sum->given_letter : '-',
                sum->given_digit, verdict.step + 1, verdict.fault,
                verdict.step < explanation->step_count ? explanation->steps[verdict.step].text
                                                       : explanation->conclusion);
}

static void every_step_follows_from_what_it_cites(void **) {
    size_t faults = 0;
    for (const Sample *sample = samples; sample < samples + sample_count; sample++) {
        StepVerdict verdict = check_steps(&sample->sum, sample->explanation);
        if (verdict.fault)
            report(sample, verdict);
        faults += verdict.fault != nullptr;
    }
    assert_int_equal(faults, 0);
}

static void every_step_is_short(void **) {
    size_t faults = 0;
    for (const Sample *sample = samples; sample < samples + sample_count; sample++) {
        StepVerdict verdict = check_lengths(sample->explanation);
        if (verdict.fault)
            report(sample, verdict);
        faults += verdict.fault != nullptr;
    }
    assert_int_equal(faults, 0);
}

/* The checker trusts a search, so it would pass explanations that gave up at once. */
static void the_samples_are_varied_and_argued(void **) {
    size_t by_solutions[3] = {}, steps = 0, supposed = 0, nested = 0, searches = 0;
    for (const Sample *sample = samples; sample < samples + sample_count; sample++) {
        by_solutions[sample->solution_count]++;
        for (size_t i = 0; i < sample->explanation->step_count; i++, steps++) {
            const crypta_step *step = &sample->explanation->steps[i];
            supposed += step->depth > 0;
            nested += step->depth > 1;
            searches += has_rule(step, "search");
        }
    }
    print_message("%zu, %zu and %zu sums have no, one and several solutions; %zu need a search\n"
                  "%zu steps, %zu within a supposition, %zu within several\n",
                  by_solutions[0], by_solutions[1], by_solutions[2], searches, steps, supposed,
                  nested);
    assert_true(by_solutions[1] * 2 > sample_count);
    assert_true(by_solutions[0] * 30 > sample_count && by_solutions[2] * 20 > sample_count);
    assert_true(searches * 10 < sample_count);
    assert_true(supposed * 4 > steps && nested * 20 > steps);
}

/* A copy of an explanation, with room for the parts of the one step that changes. */
typedef struct {
    const Sample *sample;
    Random *random;
    crypta_explanation explanation;
    crypta_step *steps;
    unsigned columns[SUM_WIDTH];
    uint64_t candidates[SUM_UNKNOWNS];
    crypta_carry carries[SUM_WIDTH];
} Mutant;

/* Returns false if it does not apply to that step. */
typedef bool Mutation(Mutant *mutant, size_t at);

static void drop_steps(Mutant *mutant, size_t at, size_t count) {
    mutant->explanation.step_count -= count;
    memmove(&mutant->steps[at], &mutant->steps[at + count],
            (mutant->explanation.step_count - at) * sizeof *mutant->steps);
}

static bool drop_column(Mutant *mutant, size_t at) {
    crypta_step *step = &mutant->steps[at];
    if (!step->column_count || step->column_count > MOST_STEP_COLUMNS)
        return false;
    size_t dropped = choose(mutant->random, (unsigned)step->column_count--);
    for (size_t i = 0; i < step->column_count; i++)
        mutant->columns[i] = step->columns[i + (i >= dropped)];
    step->columns = mutant->columns;
    return true;
}

/* A split is only an announcement, so the argument holds without it. */
static bool drop_step(Mutant *mutant, size_t at) {
    if (has_rule(&mutant->steps[at], "split"))
        return false;
    drop_steps(mutant, at, 1);
    return true;
}

static bool drop_case(Mutant *mutant, size_t at) {
    const crypta_step *first = &mutant->steps[at], *last = first;
    if (has_rule(first, "suppose")) {
        while (last->depth != first->depth || !has_rule(last, "contradiction"))
            last++;
    } else if (!has_rule(first, "case")) {
        return false;
    }
    drop_steps(mutant, at, (size_t)(last - first) + 1);
    return true;
}

/* The candidates after a contradiction mean nothing, and those of a search are trusted. */
static bool claims_something(const crypta_step *step) {
    return !has_rule(step, "contradiction") && !has_rule(step, "search");
}

static bool remove_digit(Mutant *mutant, size_t at, size_t unknown, unsigned digit) {
    crypta_step *step = &mutant->steps[at];
    if (!claims_something(step) || !has_digit(step->candidates[unknown], digit))
        return false;
    memcpy(mutant->candidates, step->candidates,
           mutant->sample->unknown_count * sizeof *step->candidates);
    mutant->candidates[unknown] &= ~only_digit(digit);
    step->candidates = mutant->candidates;
    return true;
}

static bool remove_any_digit(Mutant *mutant, size_t at) {
    size_t unknown = choose(mutant->random, (unsigned)mutant->sample->unknown_count);
    return remove_digit(mutant, at, unknown, choose(mutant->random, mutant->sample->sum.base));
}

static bool remove_true_digit(Mutant *mutant, size_t at) {
    size_t unknown = choose(mutant->random, (unsigned)mutant->sample->unknown_count);
    return mutant->sample->solution_count && !mutant->steps[at].depth &&
           remove_digit(mutant, at, unknown, mutant->sample->solution[unknown]);
}

static bool narrow_carry(Mutant *mutant, size_t at) {
    crypta_step *step = &mutant->steps[at];
    size_t count = mutant->explanation.carry_count;
    memcpy(mutant->carries, step->carries, count * sizeof *step->carries);
    step->carries = mutant->carries;
    crypta_carry *carry = &mutant->carries[choose(mutant->random, (unsigned)count)];
    if (one_in(mutant->random, 2))
        carry->least++;
    else
        carry->most--;
    return claims_something(step) && carry->least <= carry->most;
}

typedef struct {
    size_t made, rejected;
    size_t rejected_there; /* at the very step that was changed */
} Tally;

static void try_mutant(const Sample *sample, Mutation *mutation, Random *random, Tally *tally) {
    size_t count = sample->explanation->step_count, at = choose(random, (unsigned)count);
    Mutant mutant = {sample, random, *sample->explanation,
                     .steps = malloc(count * sizeof(crypta_step))};
    assert_non_null(mutant.steps);
    memcpy(mutant.steps, sample->explanation->steps, count * sizeof *mutant.steps);
    mutant.explanation.steps = mutant.steps;
    if (mutation(&mutant, at)) {
        StepVerdict verdict = check_steps(&sample->sum, &mutant.explanation);
        tally->made++;
        tally->rejected += verdict.fault != nullptr;
        tally->rejected_there += verdict.fault && verdict.step == at;
    }
    free(mutant.steps);
}

/* An explanation that already has a fault would be rejected whatever was done to it. */
static Tally mutate_samples(Mutation *mutation) {
    Tally tally = {};
    Random random = {1};
    for (const Sample *sample = samples; sample < samples + sample_count; sample++) {
        if (!sample->explanation->step_count ||
            check_steps(&sample->sum, sample->explanation).fault)
            continue;
        for (size_t i = 0; i < MUTANTS_OF_EACH; i++)
            try_mutant(sample, mutation, &random, &tally);
    }
    print_message("%zu of %zu mutants are rejected, %zu at the changed step\n", tally.rejected,
                  tally.made, tally.rejected_there);
    assert_true(tally.made * 2 > sample_count);
    return tally;
}

#define assert_share(part, whole, percent) assert_true(100 * (part) >= (percent) * (whole))

/* A column can be spare, since a step cites any carry that the page shows. */
static void a_dropped_column_is_noticed(void **) {
    Tally tally = mutate_samples(drop_column);
    assert_share(tally.rejected_there, tally.made, 80);
}

/* Some steps remove no digit, and the next step can make up for one that has its columns. */
static void a_dropped_step_is_noticed(void **) {
    Tally tally = mutate_samples(drop_step);
    assert_share(tally.rejected, tally.made, 70);
}

static void a_dropped_case_is_noticed(void **) {
    Tally tally = mutate_samples(drop_case);
    assert_int_equal(tally.rejected, tally.made);
}

static void removing_a_digit_of_a_solution_is_noticed(void **) {
    Tally tally = mutate_samples(remove_true_digit);
    assert_int_equal(tally.rejected_there, tally.made);
}

/* A step need not tell all that its columns show, so some digits may go. */
static void removing_a_digit_too_many_is_noticed(void **) {
    Tally tally = mutate_samples(remove_any_digit);
    assert_share(tally.rejected_there, tally.made, 80);
}

static void narrowing_a_carry_too_far_is_noticed(void **) {
    Tally tally = mutate_samples(narrow_carry);
    assert_share(tally.rejected_there, tally.made, 80);
}

static void a_step_past_the_limits_is_noticed(void **) {
    const Sample *sample = samples;
    crypta_step step = *sample->explanation->steps;
    crypta_explanation start = *sample->explanation;
    start.steps = &step;
    start.step_count = 1;
    Buffer text = {};
    for (size_t words = 1; words <= MOST_STEP_WORDS + 1; words++) {
        buffer_text(&text, "word ");
        step.text = buffer_string(&text);
        assert_int_equal(check_lengths(&start).fault != nullptr, words > MOST_STEP_WORDS);
    }
    crypta_buffer_free(&text);
    step.text = "Short.";
    step.columns = (const unsigned[]){1, 2, 3, 4, 5};
    step.column_count = 5;
    assert_string_equal(check_steps(&sample->sum, &start).fault, "it cites too many columns");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_step_follows_from_what_it_cites),
                                       cmocka_unit_test(every_step_is_short),
                                       cmocka_unit_test(the_samples_are_varied_and_argued),
                                       cmocka_unit_test(a_dropped_column_is_noticed),
                                       cmocka_unit_test(a_dropped_step_is_noticed),
                                       cmocka_unit_test(a_dropped_case_is_noticed),
                                       cmocka_unit_test(removing_a_digit_of_a_solution_is_noticed),
                                       cmocka_unit_test(removing_a_digit_too_many_is_noticed),
                                       cmocka_unit_test(narrowing_a_carry_too_far_is_noticed),
                                       cmocka_unit_test(a_step_past_the_limits_is_noticed)};
    return cmocka_run_group_tests(tests, explain_samples, free_samples);
}
