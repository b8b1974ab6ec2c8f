#include "generate/skeleton.h"

#include "base/error.h"

enum { MOST_NODES = 1 << 22 };

typedef enum { HIDDEN, NEEDED, UNDECIDED } Hiding;

static Hiding hide(Checker *checker, char *digit) {
    char shown = *digit;
    crypta_result result = {};
    *digit = '?';
    if (parse_trial(checker) &&
        !count_solutions(checker, checker->trial,
                         &(crypta_search){.limit = 2, .node_limit = MOST_NODES}, &result))
        return UNDECIDED;
    if (result.count == 1 && result.complete)
        return HIDDEN;
    *digit = shown;
    return result.timed_out || checker->error.status ? UNDECIDED : NEEDED;
}

/* Goes through the text in a shuffled order. It gives HIDDEN if any digit went. */
static Hiding hide_each(Checker *checker, uint64_t seed) {
    Buffer *text = &checker->text;
    Hiding outcome = NEEDED;
    for (size_t i = 0; i < text->size && outcome != UNDECIDED; i++) {
        char *at = &text->data[shuffled_number(i, text->size, seed)];
        Hiding own = *at >= '0' && *at <= '9' ? hide(checker, at) : NEEDED;
        outcome = own == NEEDED ? outcome : own;
    }
    return outcome;
}

/* A digit that is needed stays needed as others go, unless it decided how the rows are read. So
 * the passes go on until one hides nothing. */
bool make_skeleton(Checker *checker, Random *random) {
    Buffer *text = &checker->text;
    text->size = 0;
    crypta_print_puzzle(text, checker->puzzle, nullptr, true);
    if (text->failed)
        return fail_no_memory(&checker->error);
    for (char *at = text->data; at < text->data + text->size; at++)
        if (*at >= 'A' && *at <= 'J')
            *at = (char)(*at - 'A' + '0');
    Hiding outcome = HIDDEN;
    while (outcome == HIDDEN)
        outcome = hide_each(checker, random_next(random));
    if (outcome == UNDECIDED || !parse_trial(checker) || !checker->trial->blank_count)
        return false;
    adopt_trial(checker);
    return true;
}
