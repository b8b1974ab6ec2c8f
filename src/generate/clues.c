#include "generate/clues.h"

#include "base/error.h"

#include <stdlib.h>

enum {
    MOST_SOLUTIONS = 20000,
    MOST_EFFORT = 100000, /* on one puzzle */
    TRIES_FOR_ANOTHER_GRADE = 4,
    DIGIT_BITS = 6
};

/* A solution's digits for the chosen letters. */
typedef struct {
    uint64_t digits;
    size_t solution;
} Projection;

typedef struct {
    Checker *checker;
    size_t solution_count, bare_size; /* the text's, before any clue */
    Projection *projections;
    size_t letters[CRYPTA_MAX_BASE], letter_count; /* the unknowns that can be given, shuffled */
    size_t chosen[CRYPTA_MAX_CLUES], clue_count;
    uint64_t effort_limit;
    unsigned favourite;  /* grade */
    unsigned tries_left; /* once something is found */
    bool is_found;
    unsigned best_grade;
    size_t best_solution, best_letters[CRYPTA_MAX_CLUES];
} Search;

static int compare_projections(const void *a, const void *b) {
    uint64_t left = ((const Projection *)a)->digits, right = ((const Projection *)b)->digits;
    return (left > right) - (left < right);
}

static const uint8_t *solution_at(const Search *search, size_t index) {
    return (const uint8_t *)search->checker->solutions.data +
           index * search->checker->puzzle->unknown_count;
}

static bool is_chosen(const size_t *chosen, size_t count, size_t unknown) {
    while (count && chosen[count - 1] != unknown)
        count--;
    return count;
}

/* The text is parsed again, so the puzzle that is judged is the one that will be read back. */
static bool parse_with_clues(const Search *search, const size_t *chosen, size_t solution) {
    Checker *checker = search->checker;
    const Puzzle *puzzle = checker->puzzle;
    const char *joint = memchr(checker->text.data, '\n', search->bare_size) ? "\n" : "; ";
    checker->text.size = search->bare_size;
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        unsigned digit = solution_at(search, solution)[i];
        if (!is_chosen(chosen, search->clue_count, i))
            continue;
        buffer_format(&checker->text, digit < 10 ? "%s%s = %u" : "%s%s = '%u'", joint,
                      puzzle->unknowns[i].name, digit);
        joint = "; ";
    }
    return parse_trial(checker);
}

static bool is_over(const Search *search) {
    return (search->is_found && !search->tries_left) ||
           search->checker->findings.effort > search->effort_limit || search->checker->error.status;
}

static void try_solution(Search *search, size_t solution) {
    Checker *checker = search->checker;
    search->tries_left -= search->is_found;
    if (!parse_with_clues(search, search->chosen, solution) ||
        !is_unique(checker, checker->trial) || !has_wanted_grade(checker, checker->trial) ||
        (search->is_found && checker->grade != search->favourite))
        return;
    search->is_found = true;
    search->tries_left = checker->grade == search->favourite ? 0 : TRIES_FOR_ANOTHER_GRADE;
    search->best_grade = checker->grade;
    search->best_solution = solution;
    memcpy(search->best_letters, search->chosen, sizeof search->chosen);
}

/* Tries each solution that no other matches in the chosen letters. */
static void try_letters(Search *search) {
    Projection *all = search->projections;
    size_t count = search->solution_count;
    for (size_t i = 0; i < count; i++) {
        all[i] = (Projection){0, i};
        for (size_t clue = 0; clue < search->clue_count; clue++)
            all[i].digits =
                all[i].digits << DIGIT_BITS | solution_at(search, i)[search->chosen[clue]];
    }
    qsort(all, count, sizeof *all, compare_projections);
    search->checker->findings.effort += 1 + count / 16;
    for (size_t i = 0; i < count && !is_over(search); i++)
        if ((!i || all[i - 1].digits != all[i].digits) &&
            (i + 1 == count || all[i + 1].digits != all[i].digits))
            try_solution(search, all[i].solution);
}

static void choose_letters(Search *search, size_t count, size_t first) {
    if (count == search->clue_count) {
        try_letters(search);
        return;
    }
    for (size_t i = first; i < search->letter_count && !is_over(search); i++) {
        search->chosen[count] = search->letters[i];
        choose_letters(search, count + 1, i + 1);
    }
}

static void list_letters(Search *search, uint64_t seed) {
    const Puzzle *puzzle = search->checker->puzzle;
    for (size_t i = 0;
         i < puzzle->unknown_count && search->letter_count < COUNT_OF(search->letters); i++) {
        size_t unknown = (size_t)shuffled_number(i, puzzle->unknown_count, seed);
        if (is_digit_letter(&puzzle->unknowns[unknown]))
            search->letters[search->letter_count++] = unknown;
    }
}

/* A puzzle whose search is cut short is dropped, since fewer clues might have done. One letter is
 * always left to find. */
static bool search_clues(Search *search) {
    Checker *checker = search->checker;
    size_t most = checker->space->recipe.clues;
    while (!search->is_found && !is_over(search) && search->clue_count < most &&
           search->clue_count + 1 < search->letter_count) {
        search->clue_count++;
        choose_letters(search, 0, 0);
    }
    if (!search->is_found || checker->error.status ||
        !parse_with_clues(search, search->best_letters, search->best_solution))
        return false;
    adopt_trial(checker);
    checker->grade = search->best_grade;
    return true;
}

bool add_fewest_clues(Checker *checker, uint64_t seed) {
    const unsigned *grades = checker->space->recipe.difficulty;
    size_t count = list_solutions(checker, MOST_SOLUTIONS + 1);
    if (!count || count > MOST_SOLUTIONS)
        return false;
    if (count == 1 && is_unique(checker, checker->puzzle) &&
        has_wanted_grade(checker, checker->puzzle))
        return true;
    checker->text.size = 0;
    crypta_print_puzzle(&checker->text, checker->puzzle, nullptr, checker->request->columns);
    Search search = {checker,
                     count,
                     checker->text.size,
                     malloc(count * sizeof(Projection)),
                     .effort_limit = checker->findings.effort + MOST_EFFORT,
                     .favourite = grades[0] + (unsigned)(seed % (grades[1] - grades[0] + 1))};
    list_letters(&search, seed);
    bool is_found = search.projections && !checker->text.failed ? search_clues(&search)
                                                                : fail_no_memory(&checker->error);
    free(search.projections);
    return is_found;
}
