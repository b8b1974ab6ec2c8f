#include "explain/fits.h"

#include "explain/phrases.h"

#include <stdlib.h>

void add_fit(const Board *board, Fits *fits, const uint8_t *bits) {
    DigitSet taken = 0, clash = 0;
    for (size_t i = 0; i < fits->count; i++) {
        DigitSet bit = only_digit(bits[i]),
                 exclusive = is_exclusive(board, fits->variables[i]) ? bit : 0;
        fits->used_if_shared[i] |= bit;
        clash |= taken & exclusive;
        taken |= exclusive;
    }
    if (clash)
        return;
    for (size_t i = 0; i < fits->count; i++)
        fits->used[i] |= only_digit(bits[i]);
    if (fits->fit_count < MOST_LISTED)
        memcpy(fits->listed[fits->fit_count], bits, MOST_TRIED);
    fits->fit_count++;
}

static bool is_narrowed(const Move *move, const Fits *fits, size_t index) {
    return fits->used[index] != possible_for(move, fits->variables[index]);
}

static size_t count_narrowed(const Move *move, const Fits *fits) {
    size_t count = 0;
    for (size_t i = 0; i < fits->count; i++)
        count += is_narrowed(move, fits, i);
    return count;
}

bool fits_tell(const Move *move, const Fits *fits) {
    return !fits->fit_count || count_narrowed(move, fits);
}

uint64_t count_trials(const Move *move, const Fits *fits) {
    uint64_t trials = 1;
    for (size_t i = 0; i < fits->count; i++)
        trials *= bit_count(possible_for(move, fits->variables[i]));
    return trials;
}

static int compare_fits(const void *a, const void *b) {
    return memcmp(a, b, MOST_TRIED);
}

static void say_list(const Move *move, const Fits *fits) {
    uint8_t listed[MOST_LISTED][MOST_TRIED];
    qsort(memcpy(listed, fits->listed, sizeof listed), fits->fit_count, MOST_TRIED, compare_fits);
    say(move, ", (");
    for (size_t i = 0; i < fits->count; i++) {
        say(move, i ? ", " : "");
        say_name(move, fits->variables[i]);
    }
    say(move, ") can only be ");
    for (size_t fit = 0; fit < fits->fit_count; fit++) {
        say_joint(move, fit, fits->fit_count, " or ");
        for (size_t i = 0; i < fits->count; i++) {
            say(move, i ? ", " : "(");
            say_values(move, fits->variables[i], only_digit(listed[fit][i]));
        }
        say(move, ")");
    }
}

static void say_misfits(const Move *move, const Fits *fits) {
    say(move, ", nothing fits when ");
    for (size_t i = 0, said = 0; i < fits->count; i++) {
        if (!is_narrowed(move, fits, i))
            continue;
        say(move, said++ ? ", or when " : "");
        say_is(move, fits->variables[i], possible_for(move, fits->variables[i]) & ~fits->used[i]);
    }
}

static void say_outcome(const Move *move, const Fits *fits) {
    bool all = fits->fit_count == 1;
    size_t count = all ? fits->count : count_narrowed(move, fits);
    for (size_t i = 0, said = 0; i < fits->count; i++) {
        if (!all && !is_narrowed(move, fits, i))
            continue;
        say_joint(move, said++, count, all ? " and " : ", and ");
        say_is(move, fits->variables[i], fits->used[i]);
    }
    say(move, ".");
}

static bool sharing_matters(const Fits *fits) {
    return memcmp(fits->used, fits->used_if_shared, sizeof fits->used) != 0;
}

static void say_fits(const Move *move, const Fits *fits) {
    if (!fits->count) {
        say(move, " That is false.");
        return;
    }
    say(move, " With what is left (");
    say_ranges(move, fits->variables, fits->count);
    say(move, sharing_matters(fits) ? ") and no digit used twice" : ")");
    if (!fits->fit_count) {
        say(move, ", nothing fits.");
        return;
    }
    bool plain = fits->fit_count == 1 || fits->count == 1;
    if (!plain)
        (fits->fit_count <= MOST_LISTED ? say_list : say_misfits)(move, fits);
    say(move, plain ? ", it holds only if " : ", so ");
    say_outcome(move, fits);
}

Outcome conclude_from_fits(const Move *move, const Fits *fits) {
    if (move->text)
        say_fits(move, fits);
    for (size_t i = 0; fits->fit_count && i < fits->count; i++)
        narrow(move->board, move->known, fits->variables[i], fits->used[i]);
    return fits->fit_count ? OUTCOME_PROGRESS : OUTCOME_CONTRADICTION;
}
