/* The word-list reader. Whatever it accepts must give puzzles that parse, and are unique. */
#include <crypta/crypta.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool check_puzzle(void *context, int, const void *text, size_t size) {
    crypta_error error = {};
    crypta_result result;
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_solver *solver = crypta_solver_new(nullptr, &error);
    if (!crypta_parse(puzzle, text, size, context, &error) ||
        !crypta_solve(solver, puzzle, &(crypta_search){}, &result, &error) || result.count != 1) {
        fprintf(stderr, "%.*sis not unique: %s\n", (int)size, (const char *)text, error.message);
        abort();
    }
    crypta_solver_free(solver);
    crypta_puzzle_free(puzzle);
    return true;
}

/* The size picks the rules, so that any text file serves as a seed. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_locale;
    has_locale = has_locale || setlocale(LC_CTYPE, "C.UTF-8");
    crypta_request request = {
        .limit = 3,
        .rules = {.base = 5, .case_sensitive = size % 7 == 0, .digits_are_letters = size % 5 == 0}};
    crypta_recipe recipe = {.kind = (crypta_kind)(size % 4),
                            .doubly_true = size % 11 == 0,
                            .clues = (unsigned)(size % 3),
                            .shuffled = size % 13 < 6};
    crypta_error error;
    crypta_harvest harvest;
    crypta_words *words = crypta_words_new((const char *)data, size, &request.rules, &error);
    if (words)
        crypta_generate(words, &recipe, &request, &(crypta_sink){check_puzzle, &request.rules},
                        &harvest, &error);
    crypta_words_free(words);
    return 0;
}
