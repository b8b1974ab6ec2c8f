/* Counts the solutions of the puzzles on standard input, through the installed library's API. */
#include <crypta/crypta.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    crypta_error error;
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_solver *solver = crypta_solver_new(nullptr, &error);
    bool going = puzzle && solver;
    uint64_t total = 0;
    for (char line[4096]; going && fgets(line, sizeof line, stdin);) {
        crypta_result result;
        going = crypta_parse(puzzle, line, strcspn(line, "\n"), nullptr, &error) &&
                crypta_solve(solver, puzzle, &(crypta_search){}, &result, &error);
        total += going ? result.count : 0;
    }
    printf("%" PRIu64 "\n", total);
    crypta_solver_free(solver);
    crypta_puzzle_free(puzzle);
    return going ? 0 : 2;
}
