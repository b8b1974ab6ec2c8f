/* Prints the solutions of a puzzle, through the public API. */
#include <crypta/crypta.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool print_solutions(void *context, const uint8_t *digits, size_t count) {
    const crypta_puzzle *puzzle = context;
    for (size_t i = 0; i < count; i++) {
        for (size_t unknown = 0; unknown < crypta_unknown_count(puzzle); unknown++)
            printf("%s%s=%d", unknown ? " " : "", crypta_unknown_name(puzzle, unknown), *digits++);
        putchar('\n');
    }
    return true;
}

int main(int argc, char **argv) {
    const char *text = argc > 1 ? argv[1] : "SEND+MORE=MONEY";
    crypta_error error = {.message = "out of memory"};
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_solver *solver = crypta_solver_new(nullptr, &error);
    crypta_search search = {.on_solutions = print_solutions, .context = puzzle};
    crypta_result result;
    bool solved = puzzle && solver && crypta_parse(puzzle, text, strlen(text), nullptr, &error) &&
                  crypta_solve(solver, puzzle, &search, &result, &error);
    if (solved)
        printf("%" PRIu64 " in all\n", result.count);
    else
        fprintf(stderr, "%s\n", error.message);
    crypta_solver_free(solver);
    crypta_puzzle_free(puzzle);
    return solved ? 0 : 1;
}
