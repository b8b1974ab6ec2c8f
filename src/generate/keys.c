#include "generate/keys.h"

#include "base/error.h"

#include <assert.h>

/* With no vowel and no K, a random key spells nothing that would embarrass a teacher. The last few
 * also look like digits or signs. */
static const char latin[] = "BCDFGHJLMNPQRSTVWYZ"
                            "KAEUIOX";
enum { LATIN_COUNT = sizeof latin - 1, HARMLESS_COUNT = 19 };

bool check_key(const crypta_recipe *recipe, const crypta_rules *rules, crypta_error *error) {
    if (!recipe->key)
        return rules->base <= LATIN_COUNT ||
               FAIL(error, CRYPTA_BAD_INPUT,
                    "base %u has more digits than the alphabet has letters, so it needs %s",
                    rules->base, option_name(rules, "a key"));
    Puzzle *puzzle = crypta_puzzle_new();
    crypta_cipher cipher = {recipe->key, recipe->order, false};
    bool is_sound =
        puzzle ? crypta_encode(puzzle, "1", 1, &cipher, rules, error) : fail_no_memory(error);
    crypta_puzzle_free(puzzle);
    return is_sound;
}

static Unknown latin_letter(size_t index) {
    return (Unknown){.name = {latin[index]}, .name_size = 1};
}

bool complete_key(char key[KEY_SIZE], Unknown *letters, unsigned base, const Unknown *spares,
                  size_t spare_count) {
    size_t next = 0;
    for (unsigned digit = 0; digit < base; digit++) {
        while (!letters[digit].name_size) {
            if (next == spare_count + LATIN_COUNT)
                return false;
            Unknown spare = next < spare_count ? spares[next] : latin_letter(next - spare_count);
            next++;
            if (!is_among_letters(letters, base, &spare))
                letters[digit] = spare;
        }
        memcpy(key, letters[digit].name, letters[digit].name_size);
        key += letters[digit].name_size;
    }
    *key = '\0';
    return true;
}

static void shuffle(Unknown *letters, size_t count, Random *random) {
    for (; count > 1; count--) {
        Unknown *other = &letters[random_below(random, count)], last = letters[count - 1];
        letters[count - 1] = *other;
        *other = last;
    }
}

void draw_key(char key[KEY_SIZE], Random *random, const Message *message, unsigned base) {
    Unknown letters[CRYPTA_MAX_BASE] = {}, spares[HARMLESS_COUNT];
    memcpy(letters, message->letters, message->count * sizeof *letters);
    shuffle(letters, base, random);
    for (size_t i = 0; i < HARMLESS_COUNT; i++)
        spares[i] = latin_letter(i);
    shuffle(spares, HARMLESS_COUNT, random);
    [[maybe_unused]] bool is_complete = complete_key(key, letters, base, spares, HARMLESS_COUNT);
    assert(is_complete);
}
