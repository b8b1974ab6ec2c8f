#include "explain/fits.h"

#include "explain/wording.h"

#include <stdlib.h>

bool add_fit(const Board *board, Fits *fits, const uint8_t *digits) {
    DigitSet taken = 0;
    for (size_t i = 0; i < fits->count; i++) {
        DigitSet own = board->is_exclusive[fits->unknowns[i]] ? only_digit(digits[i]) : 0;
        if (taken & own)
            return false;
        taken |= own;
    }
    for (size_t i = 0; i < fits->count; i++)
        fits->used[i] |= only_digit(digits[i]);
    if (fits->fit_count < MOST_LISTED)
        memcpy(fits->listed[fits->fit_count], digits, MOST_TRIED);
    fits->fit_count++;
    return true;
}

bool fits_tell(const Move *move, const Fits *fits) {
    for (size_t i = 0; i < fits->count; i++)
        if (fits->used[i] != possible_for(move, fits->unknowns[i]))
            return true;
    return !fits->fit_count;
}

/* The names of blanks are too long for a list. */
bool can_list(const Board *board, const Fits *fits) {
    enum { MOST_DIGITS = 14 };
    if (fits->count < 2 || fits->fit_count < 2)
        return true;
    for (size_t i = 0; i < fits->count; i++)
        if (is_blank(&board->names[fits->unknowns[i]]))
            return false;
    return fits->fit_count <= MOST_DIGITS / fits->count;
}

static int compare_fits(const void *a, const void *b) {
    return memcmp(a, b, MOST_TRIED);
}

static void say_list(const Move *move, const Fits *fits) {
    uint8_t listed[MOST_LISTED][MOST_TRIED];
    qsort(memcpy(listed, fits->listed, sizeof listed), fits->fit_count, MOST_TRIED, compare_fits);
    for (size_t i = 0; i < fits->count; i++) {
        say(move, i ? ", " : "(");
        say_name(move, fits->unknowns[i]);
    }
    say(move, ") is ");
    for (size_t fit = 0; fit < fits->fit_count; fit++) {
        say_joint(move, fit, fits->fit_count, " or ");
        for (size_t i = 0; i < fits->count; i++) {
            say(move, i ? ", " : "(");
            say_number(move, listed[fit][i]);
        }
        say(move, ")");
    }
}

void say_fits(const Move *move, const Fits *fits) {
    if (!move->text)
        return;
    if (!fits->fit_count) {
        say(move, "nothing fits");
    } else if (fits->fit_count > 1 && fits->count > 1) {
        say_list(move, fits);
    } else {
        for (size_t i = 0; i < fits->count; i++) {
            say_joint(move, i, fits->count, " and ");
            say_is(move, fits->unknowns[i], fits->used[i]);
        }
    }
}

Outcome conclude_from_fits(Move *move, const Fits *fits) {
    if (!fits->fit_count)
        return OUTCOME_CONTRADICTION;
    for (size_t i = 0; i < fits->count; i++) {
        narrow(move->board, move->notes, fits->unknowns[i], fits->used[i]);
        if (!is_single(fits->used[i]))
            move->listed.unknowns[move->listed.count++] = fits->unknowns[i];
    }
    return OUTCOME_PROGRESS;
}
