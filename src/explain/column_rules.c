/* Rules that find the few fillings that fit a column. */
#include "explain/fit_wording.h"
#include "explain/rules.h"

/* A step asks the reader to try no more fillings than this. */
enum { MOST_TRIALS = 25 };

/* A step speaks of the carry out only if it would find less without it. */
static void forget_idle_carry(const Move *move, Reading *reading, Finding *finding) {
    const PageColumn *column = reading->column;
    Reading loose;
    Finding found;
    if (is_same_span(reading->out, reading->any_out) || !read_column(move, column, false, &loose))
        return;
    find_fits(move, &loose, nullptr, &found);
    if (found.fits.fit_count == finding->fits.fit_count && is_same_span(found.in, finding->in) &&
        is_same_span(found.out, finding->out))
        *reading = loose;
}

/* A step may narrow just one of its unknowns, and then need not list the fillings. */
static void single_out(Fits *fits, int unknown) {
    size_t own = 0;
    while (own < fits->count && fits->unknowns[own] != unknown)
        own++;
    if (own == fits->count || fits->fit_count < 2)
        return;
    *fits = (Fits){1, {unknown}, bit_count(fits->used[own]), {fits->used[own]}, {}};
}

static Outcome conclude_column(Move *move, Reading *reading, Finding *finding, int only) {
    Fits fits = finding->fits;
    single_out(&fits, only);
    if (reading->count > 1 && fits.count == 1 && fits.fit_count > 1 && !fits_tell(move, &fits))
        fits = (Fits){.fit_count = 1};
    if (!can_list(move->board, &fits) ||
        !(fits_tell(move, &fits) ||
          news_of_carries(move, reading->column, finding->in, finding->out)))
        return OUTCOME_NOTHING;
    forget_idle_carry(move, reading, finding);
    if (move->text)
        say_finding(move, reading, finding, &fits);
    move->cited = reading->cited;
    move->listed.column = fits.count > 1 ? reading->column : nullptr;
    Outcome outcome = conclude_from_fits(move, &fits);
    if (outcome == OUTCOME_PROGRESS)
        conclude_carries(move, reading, finding->in, finding->out);
    return outcome;
}

static bool find_at_site(const Move *move, size_t most_open, Reading *reading, Finding *finding) {
    if (!read_column(move, column_of(move), true, reading) || reading->count > most_open ||
        count_trials(move, reading) > MOST_TRIALS)
        return false;
    find_fits(move, reading, nullptr, finding);
    return true;
}

/* When it is run again, a step may find more fits, so that what only led up to it can be dropped.
 */
static Outcome fit_column(Move *move, size_t most_open, size_t most_fits) {
    Reading reading;
    Finding finding;
    if (move->detail != ANY_DETAIL && most_open < 2 && most_fits < MOST_ANSWERS)
        most_fits = MOST_ANSWERS;
    move->detail = 0;
    return find_at_site(move, most_open, &reading, &finding) && finding.fits.fit_count <= most_fits
               ? conclude_column(move, &reading, &finding, NOBODY)
               : OUTCOME_NOTHING;
}

Outcome leading_carry(Move *move) {
    return column_of(move)->term_count ? OUTCOME_NOTHING : fit_column(move, 1, SIZE_MAX);
}

Outcome zero_or_nine(Move *move) {
    Reading reading;
    return read_column(move, column_of(move), false, &reading) && reading.cancels
               ? fit_column(move, 1, MOST_ANSWERS)
               : OUTCOME_NOTHING;
}

Outcome failing_column(Move *move) {
    return fit_column(move, 1, 0);
}

Outcome worked_column(Move *move) {
    Reading reading;
    return move->detail != ANY_DETAIL || (read_column(move, column_of(move), false, &reading) &&
                                          is_fixed(reading.in) && !reading.cancels)
               ? fit_column(move, 1, 1)
               : OUTCOME_NOTHING;
}

Outcome decisive_column(Move *move) {
    return fit_column(move, 1, 1);
}

Outcome plain_column(Move *move) {
    return fit_column(move, 1, MOST_ANSWERS);
}

Outcome column_with_no_fit(Move *move) {
    return fit_column(move, MOST_TRIED, 0);
}

Outcome column_with_one_fit(Move *move) {
    return fit_column(move, MOST_TRIED, 1);
}

/* The detail is twice an unknown, to narrow just that; or 1 more, to list the fits. */
Outcome column_cases(Move *move) {
    Reading reading;
    Finding finding;
    if (!find_at_site(move, MOST_TRIED, &reading, &finding) || reading.count < 2)
        return OUTCOME_NOTHING;
    if (move->detail != ANY_DETAIL)
        return conclude_column(move, &reading, &finding,
                               move->detail % 2 ? NOBODY : move->detail / 2);
    for (size_t i = 0; i <= reading.count; i++) {
        move->detail = i ? 2 * reading.unknowns[i - 1] : 1;
        Outcome outcome =
            conclude_column(move, &reading, &finding, i ? reading.unknowns[i - 1] : NOBODY);
        if (outcome)
            return outcome;
    }
    return OUTCOME_NOTHING;
}
