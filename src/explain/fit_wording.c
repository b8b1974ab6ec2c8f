#include "explain/fit_wording.h"

#include "explain/column_wording.h"

static bool has_known_terms(const Move *move, const Reading *reading) {
    const PageColumn *column = reading->column;
    for (size_t i = 0; i < column->term_count; i++)
        if (!is_known(move->notes, column->terms[i].symbol))
            return false;
    return is_fixed(reading->in) &&
           (column->factor == NO_SYMBOL || is_known(move->notes, column->factor));
}

/* Returns the news of the carries that the words leave to be said. */
static unsigned say_worked_column(const Move *move, const Reading *reading, unsigned news) {
    Symbol result = reading->column->result == NO_SYMBOL ? WRITTEN : reading->column->result;
    int base = (int)move->board->base,
        wanted = reading->count ? 0 : known_digit(move->notes, result);
    int total = reading->constant + wanted + reading->in.low, out = floor_quotient(total, base);
    DigitSet digit = only_digit((unsigned)(total - out * base));
    bool borrows = reading->column->clue->borrows;
    say_calculation(move, reading, total);
    if (out < reading->out.low || out > reading->out.high) {
        say(move, ", ");
        say_wrong_carry(move, reading);
    } else if (reading->count) {
        say(move, ", so ");
        say_is(move, result, digit);
        say_what_is_left(move, result, digit);
    } else if (!has_digit(digit, (unsigned)wanted)) {
        say(move, borrows || !out ? ", not " : ", which does not end in ");
        say_number(move, wanted);
    }
    return out && borrows ? 0 : !out && reading->count ? 0 : news;
}

static void find_any_fits(const Move *move, const Reading *reading, Finding *any) {
    DigitSet choices[MOST_TRIED];
    for (size_t i = 0; i < MOST_TRIED; i++)
        choices[i] = digits_below(move->board->base);
    find_fits(move, reading, choices, any);
}

/* With one unknown, arithmetic leaves a few digits, and the reader's notes then choose. */
static void say_answers(const Move *move, const Reading *reading, const Fits *any) {
    if (!any->fit_count) {
        say(move, reading->count ? ", which no digit fits" : ", which cannot be");
    } else if (reading->count) {
        say(move, speaks_of_rest(reading) ? ". So " : ", so ");
        say_is(move, reading->unknowns[0], any->used[0]);
        say_what_is_left(move, reading->unknowns[0], any->used[0]);
    }
}

/* The reader is told only of those limits on the unknowns that change what the step finds. */
static void widen_choices(const Move *move, const Reading *reading, const Finding *finding,
                          DigitSet *choices) {
    for (size_t i = 0; i < reading->count; i++)
        choices[i] = possible_for(move, reading->unknowns[i]);
    for (size_t i = 0; i < reading->count; i++) {
        Finding wider;
        DigitSet own = choices[i];
        choices[i] = free_digits(move, reading->unknowns[i]);
        if (choices[i] == own)
            continue;
        find_fits(move, reading, choices, &wider);
        choices[i] = wider.fits.fit_count == finding->fits.fit_count ? choices[i] : own;
    }
}

/* Whether the top digit of a sum's total, or of what a difference starts from, is all there is in
 * its column, and only the rule against a leading 0 takes a digit from it. */
static bool is_leading(const Move *move, const Reading *reading, const Fits *fits,
                       const Fits *any) {
    const PageColumn *column = reading->column;
    bool is_alone = column->clue->borrows ? column->term_count == 1 && column->result == NO_SYMBOL
                                          : !column->term_count;
    return is_alone && reading->count == 1 && fits->fit_count &&
           any->used[0] == (fits->used[0] | 1) && is_same_span(reading->in, reading->any_in) &&
           column->place + 1 == column->clue->column_count &&
           !has_digit(move->board->domains[reading->unknowns[0]], 0);
}

static void say_leading(const Move *move, const Reading *reading, const Fits *fits) {
    const Clue *clue = reading->column->clue;
    bool is_named =
        needs_naming(move->board, clue) || is_blank(&move->board->names[*fits->unknowns]);
    if (is_named)
        say_heading(move, reading->column);
    say(move, is_named ? ": the leading " : "the leading ");
    say_symbol(move, (Symbol)reading->unknowns[0]);
    say(move, clue->borrows ? " is all lent away, so " : " is just a carry, so ");
    say_fits(move, fits);
}

static void say_brief_answers(const Move *move, const Reading *reading, DigitSet digits) {
    int unknown = reading->unknowns[0];
    DigitSet kept = digits & possible_for(move, unknown), lost = kept ? digits & ~kept : 0;
    DigitSet taken = move->board->is_exclusive[unknown] ? lost & move->notes->taken : 0;
    Premises premises = say_opening(move, reading, true);
    if (lost != taken) {
        start_premise(move, &premises);
        say_name(move, unknown);
        say(move, " is not ");
        say_values(move, lost & ~taken, " or ");
    }
    if (taken)
        say_taken_premise(move, &premises, taken);
    end_premises(move, &premises);
    say_is(move, unknown, kept ? kept : digits);
    if (!kept)
        say_what_is_left(move, unknown, digits);
}

/* A list that cases will be taken from is worth its column in full. */
static void say_trial(const Move *move, const Reading *reading, const Finding *finding,
                      const Fits *fits) {
    const Notes *notes = move->notes;
    DigitSet choices[MOST_TRIED];
    widen_choices(move, reading, finding, choices);
    Premises premises = say_opening(
        move, reading, notes->is_brief && (notes->depth || fits->fit_count < 2) && fits->count);
    say_choices(move, &premises, reading->unknowns, choices, reading->count);
    if (fits->count)
        end_premises(move, &premises);
    say_fits(move, fits);
}

/* Returns the news of the carries that is left to be said. */
static unsigned say_digits(const Move *move, const Reading *reading, const Finding *finding,
                           const Fits *fits, unsigned news) {
    const Notes *notes = move->notes;
    Finding any = {.fits.fit_count = SIZE_MAX};
    if (reading->count < 3)
        find_any_fits(move, reading, &any);
    bool has_answers = reading->count < 2 && any.fits.fit_count <= MOST_ANSWERS;
    if (notes->listed.column == reading->column && fits->count && fits->fit_count == 1) {
        say(move, "the list gives ");
        say_fits(move, fits);
    } else if (is_leading(move, reading, fits, &any.fits)) {
        say_leading(move, reading, fits);
        return 0;
    } else if (has_answers && notes->is_brief && reading->count && !reading->cancels &&
               any.fits.fit_count) {
        say_brief_answers(move, reading, any.fits.used[0]);
    } else if (has_known_terms(move, reading)) {
        return say_worked_column(move, reading, news);
    } else if (has_answers) {
        say_reading(move, reading);
        say_answers(move, reading, &any.fits);
    } else if (any.fits.fit_count == finding->fits.fit_count) {
        say_reading(move, reading);
        say(move, !fits->fit_count ? ", but " : fits->count ? ", so " : "");
        say_fits(move, fits);
    } else {
        say_trial(move, reading, finding, fits);
    }
    return news;
}

/* An abridged step does not say what a column that it fills in carries, which the reader can see.
 */
void say_finding(const Move *move, const Reading *reading, const Finding *finding,
                 const Fits *fits) {
    const PageColumn *column = reading->column;
    unsigned news = fits->fit_count ? news_of_carries(move, column, finding->in, finding->out) : 0;
    if (move->notes->abridges && fits->count == reading->count && fits->count &&
        fits->fit_count == 1 && !reading->cancels)
        news &= ~(unsigned)CARRY_OUT;
    news = say_digits(move, reading, finding, fits, news);
    say(move, !news || fits->count ? "" : speaks_of_rest(reading) ? ". So " : ", so ");
    say_carries(move, column, news, finding->in, finding->out, fits->count > 0);
    say(move, ".");
}
