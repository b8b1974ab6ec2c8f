#include "generate/shortfall.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_REMEDIES = 5 };

typedef struct {
    const Space *space;
    char cause[160];
    const char *remedies[MOST_REMEDIES];
    size_t count;
} Shortfall;

#define BLAME(shortfall, ...)                                                                      \
    (void)snprintf((shortfall)->cause, sizeof(shortfall)->cause, __VA_ARGS__)

static void suggest(Shortfall *shortfall, bool would_help, const char *remedy) {
    if (would_help && shortfall->count < MOST_REMEDIES)
        shortfall->remedies[shortfall->count++] = option_name(shortfall->space->rules, remedy);
}

static void suggest_more_candidates(Shortfall *shortfall) {
    const Space *space = shortfall->space;
    const crypta_recipe *recipe = &space->recipe;
    suggest(shortfall, !recipe->skeleton && !recipe->clues, "clues");
    suggest(shortfall, recipe->clues, "more clues");
    suggest(shortfall, recipe->message, "a message with fewer letters");
    suggest(shortfall, !space->list, "another size");
    suggest(shortfall, space->list, "more words");
    suggest(shortfall, space->list && !space->is_drawn && recipe->terms[1] == 2, "more terms");
}

static const char *fixed_parts(const Space *space) {
    bool has_words = space->recipe.total || space->recipe.with_count;
    return !space->recipe.message ? "fixed words have"
           : has_words            ? "fixed words and the message have"
                                  : "message has";
}

/* With room for only two more letters, few words can join the fixed ones. */
static bool is_crowded(const Space *space) {
    return space->fixed_letters && bit_count(space->fixed_letters) + 2 >= space->most_letters;
}

static void blame_fixed_letters(Shortfall *shortfall, uint64_t candidates) {
    const Space *space = shortfall->space;
    unsigned fixed = bit_count(space->fixed_letters);
    if (fixed > space->most_letters)
        BLAME(shortfall, "the %s too many letters: %u different ones, for %u digits",
              fixed_parts(space), fixed, space->most_letters);
    else
        BLAME(shortfall,
              "the %s too many letters (%u, for %u digits) to leave room for words that %s",
              fixed_parts(space), fixed, space->most_letters,
              candidates ? "give one solution" : "fit");
    suggest(shortfall, candidates && !space->recipe.clues, "clues");
    suggest(shortfall, space->recipe.total || space->recipe.with_count, "fewer fixed words");
    suggest(shortfall, space->recipe.message, "a message with fewer letters");
    suggest(shortfall, fixed <= space->most_letters, "more words");
    suggest(shortfall, true, space->recipe.message ? "a drawn kind" : "a larger base");
}

static void blame_words(Shortfall *shortfall) {
    const Space *space = shortfall->space;
    if (space->lacking_letter)
        BLAME(shortfall, "no word has the message's letter %s", space->lacking_letter->name);
    else if (!space->pool_size)
        BLAME(shortfall, "no word is left to choose from");
    else
        BLAME(
            shortfall,
            "no choice of the %lu words has lengths%s that fit, and at most %u different letters%s",
            (unsigned long)space->pool_size, space->recipe.doubly_true ? " and values" : "",
            space->most_letters, space->recipe.message ? " with the message's among them" : "");
    suggest(shortfall, space->recipe.lengths[1], "a wider length");
    suggest(shortfall, space->recipe.total || space->recipe.with_count, "fewer fixed words");
    suggest(shortfall, true, "more words");
    suggest(shortfall, space->recipe.message, "a drawn kind");
}

static void blame_candidates(Shortfall *shortfall, const Findings *findings, uint64_t wanted) {
    const Space *space = shortfall->space;
    const crypta_harvest *totals = &findings->totals;
    if (totals->puzzles)
        BLAME(shortfall, "found only %" PRIu64 " of %" PRIu64 " different puzzles", totals->puzzles,
              wanted);
    else if (findings->unique_count)
        BLAME(shortfall, "some candidates have one solution, but none has that difficulty");
    else
        BLAME(shortfall, "of %" PRIu64 " candidate%s, none has exactly one solution%s",
              totals->candidates, totals->candidates > 1 ? "s" : "",
              space->recipe.message && !space->list ? " and the message's letters" : "");
    suggest(shortfall, space->recipe.difficulty[1] && findings->unique_count, "a wider difficulty");
    suggest_more_candidates(shortfall);
}

void explain_shortfall(const Space *space, const Findings *findings, uint64_t wanted,
                       crypta_error *notice) {
    const crypta_harvest *totals = &findings->totals;
    Shortfall shortfall = {space, .count = 0};
    if (!findings->unique_count && !space->lacking_letter && is_crowded(space))
        blame_fixed_letters(&shortfall, totals->candidates);
    else if (!totals->candidates)
        blame_words(&shortfall);
    else
        blame_candidates(&shortfall, findings, wanted);
    error_set(notice, CRYPTA_OK, "%s%s",
              totals->puzzles ? "" : "found no puzzle: ", shortfall.cause);
    for (size_t i = 0; i < shortfall.count; i++) {
        size_t size = strlen(notice->message);
        (void)snprintf(notice->message + size, sizeof notice->message - size, "%s%s",
                       !i                        ? "; try "
                       : i + 1 < shortfall.count ? ", "
                                                 : " or ",
                       shortfall.remedies[i]);
    }
}
