/* The words of a list that a puzzle's letters spell. */
#include "base/error.h"
#include "base/unicode.h"
#include "draw/line.h"
#include "generate/words.h"
#include "parse/message.h"

#include <stdlib.h>

static constexpr uint32_t NOT_IN_PUZZLE = UINT32_MAX;

typedef struct {
    const Puzzle *puzzle;
    const WordList *list;
    Arena arena;
    uint32_t *unknown_of; /* for each letter of the list's alphabet */
    const Word **found;
    size_t found_count;
    uint8_t *solution; /* Null unless digits are to be printed */
} Speller;

/* Without normalisation, the two spellings of one letter would silently fail to match. */
static bool check_accents(const Puzzle *puzzle, const WordList *list, crypta_error *error) {
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        const Unknown *letter = &puzzle->unknowns[i];
        uint32_t code;
        size_t size = decode_character(letter->name, letter->name + letter->name_size, &code);
        if (size < letter->name_size ? list->composed_line
                                     : list->combined_line && is_composed(code))
            return FAIL(error, CRYPTA_BAD_INPUT,
                        "the puzzle and the words mix composed and combining accents; write all "
                        "their accents in one way");
    }
    return true;
}

static void match_alphabet(Speller *speller) {
    const Puzzle *puzzle = speller->puzzle;
    for (size_t i = 0; i < alphabet_size(speller->list); i++) {
        uint32_t unknown = 0;
        while (unknown < puzzle->unknown_count &&
               !is_among_letters(&puzzle->unknowns[unknown], 1, letter_at(speller->list, i)))
            unknown++;
        speller->unknown_of[i] = unknown < puzzle->unknown_count ? unknown : NOT_IN_PUZZLE;
    }
}

static bool is_spelled(const Speller *speller, const Word *word) {
    const uint32_t *letters = letters_of(speller->list, word);
    for (size_t i = 0; i < word->length; i++)
        if (speller->unknown_of[letters[i]] == NOT_IN_PUZZLE)
            return false;
    return true;
}

/* Words lie in the order of the list, so their addresses settle a tie. */
static int longest_first(const void *left, const void *right) {
    const Word *a = *(const Word *const *)left, *b = *(const Word *const *)right;
    if (a->length != b->length)
        return a->length > b->length ? -1 : 1;
    return (a > b) - (a < b);
}

static bool find_words(Speller *speller, uint64_t limit, crypta_error *error) {
    const WordList *list = speller->list;
    speller->unknown_of = ARENA_NEW(&speller->arena, uint32_t, alphabet_size(list));
    speller->found = ARENA_NEW(&speller->arena, const Word *, word_count(list));
    if (!speller->unknown_of || !speller->found)
        return fail_no_memory(error);
    match_alphabet(speller);
    for (size_t i = 0; i < word_count(list); i++)
        if (may_be_chosen(word_at(list, i)) && is_spelled(speller, word_at(list, i)))
            speller->found[speller->found_count++] = word_at(list, i);
    qsort(speller->found, speller->found_count, sizeof(const Word *), longest_first);
    if (limit && limit < speller->found_count)
        speller->found_count = (size_t)limit;
    return true;
}

static bool keep_solution(void *context, const uint8_t *rows, size_t count) {
    Speller *speller = context;
    if (count)
        memcpy(speller->solution, rows, speller->puzzle->unknown_count);
    return true;
}

static bool find_only_solution(Speller *speller, crypta_solver *solver,
                               const crypta_request *request, crypta_error *error) {
    crypta_search search = {.limit = 2,
                            .timeout = request->timeout,
                            .runner = request->runner,
                            .on_solutions = keep_solution,
                            .context = speller};
    crypta_result result;
    speller->solution = ARENA_NEW(&speller->arena, uint8_t, speller->puzzle->unknown_count);
    if (!speller->solution)
        return fail_no_memory(error);
    if (!crypta_solve(solver, speller->puzzle, &search, &result, error))
        return false;
    if (result.count != 1)
        speller->solution = nullptr;
    return !result.timed_out ||
           FAIL(error, CRYPTA_TIMED_OUT, "the time ran out before the puzzle was solved");
}

/* A word has only letters and digits, so JSON has nothing to escape. */
static void print_word(Buffer *out, const Speller *speller, const Word *word, bool json) {
    const uint32_t *letters = letters_of(speller->list, word);
    buffer_text(out, json ? "{\"word\":\"" : "");
    for (size_t i = 0; i < word->length; i++)
        buffer_text(out, letter_at(speller->list, letters[i])->name);
    if (speller->solution) {
        buffer_text(out, "\",\"digits\":\"");
        for (size_t i = 0; i < word->length; i++)
            draw_digit(out, speller->solution[speller->unknown_of[letters[i]]]);
    }
    buffer_text(out, json ? "\"}\n" : "\n");
}

bool crypta_spell(crypta_solver *solver, const crypta_puzzle *puzzle, const crypta_words *words,
                  const crypta_request *request, crypta_buffer *out, size_t *count,
                  crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(solver, "the solver", error) || !check_puzzle(puzzle, error) ||
        !check_present(words, "the word list", error) ||
        !check_present(request, "the request", error) || !check_present(out, "the buffer", error) ||
        !check_present(count, "the count", error) || !check_accents(puzzle, words, error))
        return false;
    Speller speller = {.puzzle = puzzle, .list = words};
    bool is_ready = find_words(&speller, request->limit, error) &&
                    (!request->json || !speller.found_count ||
                     find_only_solution(&speller, solver, request, error));
    *count = is_ready ? speller.found_count : 0;
    for (size_t i = 0; i < *count; i++)
        print_word(out, &speller, speller.found[i], request->json);
    arena_free(&speller.arena);
    return is_ready && (!out->failed || fail_no_memory(error));
}
