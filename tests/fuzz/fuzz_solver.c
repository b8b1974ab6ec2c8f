/* The solver against the brute force. The input makes the choices that build a system. */
#include "../random_system.h"
#include "solve/solver.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    const uint8_t *at, *end;
} Choices;

static unsigned choose(void *context, unsigned bound) {
    Choices *choices = context;
    return choices->at < choices->end ? *choices->at++ % bound : 0;
}

static size_t row_width;

static int compare_rows(const void *a, const void *b) {
    return memcmp(a, b, row_width);
}

static bool keep_rows(void *context, const uint8_t *digits, size_t count) {
    buffer_add(context, digits, count * row_width);
    return true;
}

static bool agrees(const RandomSystem *system, crypta_solver *solver, crypta_puzzle *puzzle,
                   Buffer *rows) {
    crypta_error error;
    crypta_result listed, counted;
    if (!crypta_parse(puzzle, system->text.data, system->text.size, &system->rules, &error))
        return false;
    row_width = crypta_unknown_count(puzzle);
    crypta_search listing = {.on_solutions = keep_rows, .context = rows};
    if (!crypta_solve(solver, puzzle, &listing, &listed, &error) ||
        !crypta_solve(solver, puzzle, &(crypta_search){}, &counted, &error) ||
        counted.count != listed.count || rows->size != system->solutions.size)
        return false;
    if (!rows->size)
        return true;
    qsort(rows->data, rows->size / row_width, row_width, compare_rows);
    return !memcmp(rows->data, system->solutions.data, rows->size);
}

/* The size picks the part of the language, the kernel, and whether to divide into cases. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_locale;
    has_locale = has_locale || setlocale(LC_CTYPE, "C.UTF-8");
    RandomSystem system;
    if ((size % 3 ? draw_phrased_system : draw_system)(&system, choose,
                                                       &(Choices){data, data + size})) {
        crypta_error error;
        crypta_solver *solver = crypta_solver_new(size % 2 ? "portable" : nullptr, &error);
        solver->tuning.boldness = size % 5 < 2 ? 1e9 : 1;
        crypta_puzzle *puzzle = crypta_puzzle_new();
        Buffer rows = {};
        if (!agrees(&system, solver, puzzle, &rows)) {
            fprintf(stderr, "wrong in base %u: %s\ngiven: %s\ngoal: %s\n", system.rules.base,
                    system.text.data, system.givens[0], buffer_string(&system.goal));
            abort();
        }
        crypta_buffer_free(&rows);
        crypta_puzzle_free(puzzle);
        crypta_solver_free(solver);
    }
    free_system(&system);
    return 0;
}
