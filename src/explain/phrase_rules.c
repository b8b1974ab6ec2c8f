/* The rule for logic, and for tests of a number's digits. */
#include "draw/line.h"
#include "explain/rules.h"
#include "explain/wording.h"
#include "model/outline.h"

static bool is_refuted(const Move *move, const Extremes *extremes) {
    return bounds_within(move->scratch, extremes, clue_of(move)->condition).range.high == 0;
}

/* `is 4??7`; `is …?7` if its length is not known; or only its length, if no digit is. */
static void say_spelling(const Move *move, const Spelling *spelling) {
    size_t length =
               spelling->least_length < spelling->count ? spelling->least_length : spelling->count,
           open = 0;
    while (open < length && spelling->digits[open] == ANY_DIGIT)
        open++;
    if (open == length) {
        SAY_FORMAT(move, " has %lu", (unsigned long)spelling->least_length);
        if (spelling->most_length == ANY_LENGTH)
            say(move, " or more");
        else if (spelling->most_length > spelling->least_length)
            SAY_FORMAT(move, " to %lu", (unsigned long)spelling->most_length);
        say(move, spelling->most_length > 1 ? " digits" : " digit");
        return;
    }
    say(move, length < spelling->most_length ? " is \xE2\x80\xA6" : " is ");
    while (length--)
        if (spelling->digits[length] == ANY_DIGIT)
            say(move, "?");
        else
            draw_digit(move->text, spelling->digits[length]);
}

static void say_operands(const Move *move, const Extremes *extremes, const Expr *call) {
    size_t index = 0, count = operand_count(call);
    for (const Expr *operand = call->first; operand; operand = operand->next) {
        uint8_t digits[LONGEST_SPELLING];
        Spelling spelling = {.digits = digits};
        say_joint(move, index++, count, " and ");
        say_filled(move, operand);
        if (spell_within(move->scratch, extremes, operand, &spelling))
            say_spelling(move, &spelling);
        else
            say(move, " is no whole number from 0 up");
    }
}

static const char *fault_for(Operator test) {
    return test == OP_PALINDROME ? ", which cannot read the same backwards"
           : test == OP_ANAGRAM  ? ", which cannot have the same digits"
           : test == OP_DISTINCT ? ", which must repeat a digit"
                                 : ", which must repeat a digit or miss one";
}

static void say_refutation(const Move *move, const Extremes *extremes) {
    const Expr *condition = clue_of(move)->condition;
    if (move->text && has_trait(condition->op, READS_DIGITS)) {
        say_operands(move, extremes, condition);
        say(move, fault_for(condition->op));
    } else {
        say(move, condition->kind == EXPR_ANY ? "each alternative is" : "it is");
        say(move, " false by the sizes and the last digits of its numbers");
    }
}

/* The detail is one of the clue's unknowns. */
static Outcome drop_refuted_digits(Move *move) {
    int unknown = clue_of(move)->unknowns[move->detail];
    DigitSet possible = possible_for(move, unknown), refuted = 0;
    uint8_t least[MAX_EXPLAINED], most[MAX_EXPLAINED];
    Extremes extremes = extremes_of(move, least, most);
    for (DigitSet left = is_single(possible) ? 0 : possible; left; left &= left - 1) {
        least[unknown] = most[unknown] = (uint8_t)lowest_bit(left);
        refuted |= is_refuted(move, &extremes) ? left & (0 - left) : 0;
    }
    if (!refuted)
        return OUTCOME_NOTHING;
    least[unknown] = most[unknown] = (uint8_t)lowest_bit(refuted);
    say_need(move, clue_of(move));
    say(move, ". If ");
    say_is(move, unknown, refuted & (0 - refuted));
    say(move, ", then ");
    say_refutation(move, &extremes);
    if (!is_single(refuted)) {
        say(move, "; so too if ");
        say_is(move, unknown, refuted & (refuted - 1));
    }
    say(move, refuted == possible ? ". That leaves no digit for " : ". So ");
    if (refuted == possible)
        say_name(move, unknown);
    else
        say_is(move, unknown, possible & ~refuted);
    say(move, ".");
    return conclude(move, unknown, ~refuted);
}

Outcome known_digits(Move *move) {
    const Clue *clue = clue_of(move);
    uint8_t least[MAX_EXPLAINED], most[MAX_EXPLAINED];
    if (is_simple_test(clue->condition))
        return OUTCOME_NOTHING;
    Extremes extremes = extremes_of(move, least, most);
    if (!is_refuted(move, &extremes))
        return try_details(move, (int)clue->unknown_count, drop_refuted_digits);
    say_need(move, clue);
    say(move, ". But with the digits that are left, ");
    say_refutation(move, &extremes);
    say(move, ".");
    return OUTCOME_CONTRADICTION;
}
