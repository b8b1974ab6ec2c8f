#include "explain/spelling.h"

#include "explain/wording.h"

static void say_misfit(const Move *move, Symbol symbol, unsigned digit, DigitSet earlier) {
    if (is_known(move->notes, symbol)) {
        SAY_FORMAT(move, ", but its %u should be ", digit);
        say_symbol(move, symbol);
        return;
    }
    say(move, ", so ");
    say_is(move, symbol, only_digit(digit));
    say(move, ", but ");
    if (earlier)
        say_is(move, symbol, earlier);
    else
        say_why_not(move, symbol, only_digit(digit));
    say(move, earlier ? " too" : "");
}

/* The open letter of the word that already wants this digit, or NOBODY. */
static int rival_for(const Move *move, const Expr *word, Symbol symbol, const DigitSet *wanted) {
    const bool *is_exclusive = move->board->is_exclusive;
    for (const Symbol *other = word->symbols; other < word->symbols + word->length; other++)
        if (*other != symbol && !is_written(*other) && is_exclusive[*other] &&
            is_exclusive[symbol] && wanted[*other] == wanted[symbol])
            return *other;
    return NOBODY;
}

/* Copies the value's digits into the word, from the units up, and says what stops it. */
static bool spell_out(const Move *move, const Expr *word, int64_t value, DigitSet *wanted) {
    int64_t base = move->board->base, rest = value;
    for (size_t place = 0; place < word->length; place++)
        rest /= base;
    if (value < 0 || rest) {
        say(move, value < 0 ? ", but that is below 0" : ", but that has too many digits");
        return false;
    }
    for (size_t place = 0; place < word->length; place++, value /= base) {
        Symbol symbol = symbol_in_column(word, place);
        unsigned digit = (unsigned)(value % base);
        DigitSet earlier = is_written(symbol) ? only_digit(symbol - WRITTEN) : wanted[symbol];
        if (!has_digit(earlier ? earlier : possible_for(move, symbol), digit)) {
            if (place && !value)
                say(move, ", but that has too few digits");
            else
                say_misfit(move, symbol, digit, earlier);
            return false;
        }
        if (is_known(move->notes, symbol))
            continue;
        wanted[symbol] = only_digit(digit);
        int rival = rival_for(move, word, symbol, wanted);
        if (rival != NOBODY) {
            say(move, ", but then ");
            say_names(move, (int[]){rival, symbol}, 2);
            SAY_FORMAT(move, " are both %u", digit);
            return false;
        }
    }
    return true;
}

/* The reader fills in the blanks from the number that the step shows. */
static void fill_word(const Move *move, const Expr *word, DigitSet *wanted) {
    int letters[MAX_EXPLAINED];
    size_t count = 0;
    for (const Symbol *symbol = word->symbols; symbol < word->symbols + word->length; symbol++) {
        if (is_known(move->notes, *symbol))
            continue;
        if (!is_blank(&move->board->names[*symbol]))
            letters[count++] = *symbol;
        narrow(move->board, move->notes, *symbol, wanted[*symbol]);
    }
    say(move, count ? "" : ", so fill that in");
    for (size_t i = 0; i < count; i++) {
        say(move, i ? "" : ", so ");
        say_joint(move, i, count, " and ");
        say_is(move, letters[i], wanted[letters[i]]);
    }
}

Outcome conclude_word(Move *move, const Expr *word, int64_t value) {
    DigitSet wanted[MAX_EXPLAINED];
    memset(wanted, 0, move->board->unknown_count * sizeof *wanted);
    bool fits = spell_out(move, word, value, wanted);
    if (fits)
        fill_word(move, word, wanted);
    say(move, ".");
    move->reads_all_columns = true;
    return fits ? OUTCOME_PROGRESS : OUTCOME_CONTRADICTION;
}
