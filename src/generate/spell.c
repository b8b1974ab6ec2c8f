/* crypta_spell: the words that a puzzle's letters spell. */
#include "base/error.h"
#include "generate/words.h"
#include "parse/message.h"
#include "print/json.h"

#include <stdlib.h>

static int compare_words(const void *a, const void *b) {
    const Word *left = *(const Word *const *)a, *right = *(const Word *const *)b;
    if (left->length != right->length)
        return left->length < right->length ? 1 : -1;
    return (left > right) - (left < right);
}

static size_t find_words(const WordList *list, const bool *is_in_puzzle, const Word **found) {
    size_t count = 0;
    for (size_t i = 0; i < word_count(list); i++) {
        const Word *word = word_at(list, i);
        size_t length = 0;
        while (length < word->length && is_in_puzzle[letters_of(list, word)[length]])
            length++;
        found[count] = word;
        count += length == word->length && may_be_chosen(word);
    }
    qsort(found, count, sizeof(const Word *), compare_words);
    return count;
}

/* A word has only letters, so it needs no escapes. */
static void print_words(Buffer *out, const WordList *list, const Word **words, size_t count,
                        bool json) {
    for (size_t i = 0; i < count; i++) {
        buffer_text(out, !json ? "" : i ? ",\"" : "\"");
        for (size_t j = 0; j < words[i]->length; j++)
            buffer_text(out, letter_at(list, letters_of(list, words[i])[j])->name);
        buffer_byte(out, json ? '"' : '\n');
    }
}

bool crypta_spell(crypta_buffer *out, const crypta_words *words, const crypta_puzzle *puzzle,
                  const crypta_request *request, size_t *count, crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(out, "the buffer", error) || !check_present(words, "the word list", error) ||
        !check_puzzle(puzzle, error) || !check_present(request, "the request", error) ||
        !check_present(count, "the count", error))
        return false;
    Arena arena = {0};
    bool *is_in_puzzle = ARENA_NEW(&arena, bool, alphabet_size(words));
    const Word **found = ARENA_NEW(&arena, const Word *, word_count(words));
    bool has_memory = !arena.failed;
    if (has_memory) {
        for (size_t i = 0; i < alphabet_size(words); i++)
            is_in_puzzle[i] =
                is_among_letters(puzzle->unknowns, puzzle->unknown_count, letter_at(words, i));
        *count = find_words(words, is_in_puzzle, found);
        *count = request->limit && request->limit < *count ? (size_t)request->limit : *count;
        if (request->json) {
            json_open(out, NULL, 0);
            json_puzzle(out, puzzle);
            buffer_text(out, ",\"words\":[");
        }
        print_words(out, words, found, *count, request->json);
        buffer_text(out, request->json ? "]}\n" : "");
    }
    arena_free(&arena);
    return (has_memory && !out->failed) || fail_no_memory(error);
}
