#include "step_checker.h"

#include <string.h>

enum { MOST_DEPTH = 16, MOST_DIGITS = 64, NONE = -1 };

/* Its unknowns, each times its weight, its constant and the carry in come to the base times the
 * carry out. */
typedef struct {
    size_t count;
    int unknowns[SUM_TERMS + 1], weights[SUM_TERMS + 1];
    int constant;
} Column;

typedef struct {
    uint64_t digits[SUM_UNKNOWNS];
    crypta_carry carries[SUM_WIDTH];
} State;

/* What holds at one depth. While a split is under way, `known` stays as it was at the split. */
typedef struct {
    State known;
    bool is_split;
    uint64_t closed[SUM_UNKNOWNS];   /* the digits whose cases have failed */
    uint64_t supposed[SUM_UNKNOWNS]; /* the digit of the case that is open below */
} Level;

typedef struct {
    const PlainSum *sum;
    size_t count, width;
    char names[SUM_UNKNOWNS];
    bool is_distinct[SUM_UNKNOWNS];
    Column columns[SUM_WIDTH];
    crypta_carry any_carries[SUM_WIDTH];
    Level levels[MOST_DEPTH];
    unsigned depth;
    bool is_over;
} Checker;

/* A search for digits that are all different and fit some columns. */
typedef struct {
    const Checker *checker;
    const unsigned *cited;
    size_t cited_count;
    State allowed;
} Search;

size_t words_in(const char *text) {
    size_t count = 0;
    for (text += strspn(text, " \n"); *text; text += strspn(text, " \n"), count++)
        text += strcspn(text, " \n");
    return count;
}

bool has_rule(const crypta_step *step, const char *rule) {
    return !strcmp(step->rule, rule);
}

static uint64_t bit(unsigned digit) {
    return (uint64_t)1 << digit;
}

static bool is_one_digit(uint64_t digits) {
    return digits && !(digits & (digits - 1));
}

static int unknown_for(Checker *checker, char name) {
    const PlainSum *sum = checker->sum;
    const char *earlier = name == '?' ? nullptr : memchr(checker->names, name, checker->count);
    if (earlier)
        return (int)(earlier - checker->names);
    checker->names[checker->count] = name;
    checker->is_distinct[checker->count] = name != '?' && !sum->repeats;
    checker->levels->known.digits[checker->count] = sum->digits;
    return (int)checker->count++;
}

static void read_word(Checker *checker, const char *word, int sign) {
    size_t length = strlen(word);
    bool bars_zero = length > 1 ? !checker->sum->leading_zeros : checker->sum->no_lone_zero;
    checker->width = length > checker->width ? length : checker->width;
    for (size_t i = 0; i < length; i++) {
        Column *column = &checker->columns[length - 1 - i];
        if (word[i] >= '0' && word[i] <= '9') {
            column->constant += sign * (word[i] - '0');
            continue;
        }
        int unknown = unknown_for(checker, word[i]);
        column->unknowns[column->count] = unknown;
        column->weights[column->count++] = sign;
        if (!i && bars_zero)
            checker->levels->known.digits[unknown] &= ~bit(0);
    }
}

/* Adding n numbers carries at most n - 1, and taking n away borrows at most n. */
static void read_sum(Checker *checker) {
    const PlainSum *sum = checker->sum;
    int subtracted = 0;
    for (size_t i = 0; i < sum->term_count; i++) {
        read_word(checker, sum->words[i], sum->is_subtracted[i] ? -1 : 1);
        subtracted += sum->is_subtracted[i];
    }
    read_word(checker, sum->words[sum->term_count], -1);
    for (size_t i = 0; i + 1 < checker->width; i++)
        checker->levels->known.carries[i] = checker->any_carries[i] =
            (crypta_carry){-subtracted, (int)sum->term_count - subtracted - 1};
}

/* Finds the unknown a digit, moving those that hold one on to others. */
static bool seat(const Search *search, int unknown, int *holders, uint64_t *seen) {
    for (unsigned digit = 0; digit < search->checker->sum->base; digit++) {
        if (!(search->allowed.digits[unknown] & ~*seen & bit(digit)))
            continue;
        *seen |= bit(digit);
        if (holders[digit] == NONE || seat(search, holders[digit], holders, seen)) {
            holders[digit] = unknown;
            return true;
        }
    }
    return false;
}

static bool can_all_differ(const Search *search) {
    int holders[MOST_DIGITS];
    for (size_t digit = 0; digit < MOST_DIGITS; digit++)
        holders[digit] = NONE;
    for (size_t i = 0; i < search->checker->count; i++)
        if (search->checker->is_distinct[i] ? !seat(search, (int)i, holders, &(uint64_t){})
                                            : !search->allowed.digits[i])
            return false;
    return true;
}

static bool fill_column(Search *search, size_t index, size_t term, int total, uint64_t taken);

/* The carry counts only if it comes from the column just to the right. */
static bool fill_from(Search *search, size_t index, int carry, uint64_t taken) {
    if (index == search->cited_count)
        return can_all_differ(search);
    size_t place = search->cited[index] - 1;
    bool is_shared = index && search->cited[index - 1] == place;
    crypta_carry in = !place      ? (crypta_carry){0, 0}
                      : is_shared ? (crypta_carry){carry, carry}
                                  : search->allowed.carries[place - 1];
    for (int each = in.least; each <= in.most; each++)
        if (fill_column(search, index, 0, search->checker->columns[place].constant + each, taken))
            return true;
    return false;
}

static bool fill_column(Search *search, size_t index, size_t term, int total, uint64_t taken) {
    const Checker *checker = search->checker;
    size_t place = search->cited[index] - 1;
    const Column *column = &checker->columns[place];
    int base = (int)checker->sum->base;
    if (term == column->count) {
        crypta_carry out = search->allowed.carries[place];
        return total % base == 0 && total / base >= out.least && total / base <= out.most &&
               fill_from(search, index + 1, total / base, taken);
    }
    int unknown = column->unknowns[term];
    bool is_distinct = checker->is_distinct[unknown], fits = false;
    uint64_t *own = &search->allowed.digits[unknown], before = *own,
             left = is_distinct && !is_one_digit(before) ? before & ~taken : before;
    for (int digit = 0; digit < base && !fits; digit++) {
        if (!(left & bit((unsigned)digit)))
            continue;
        *own = bit((unsigned)digit);
        fits = fill_column(search, index, term + 1, total + column->weights[term] * digit,
                           is_distinct ? taken | *own : taken);
    }
    *own = before;
    return fits;
}

static bool has_filling(Search search) {
    uint64_t taken = 0;
    for (size_t i = 0; i < search.checker->count; i++)
        if (search.checker->is_distinct[i] && is_one_digit(search.allowed.digits[i]))
            taken |= search.allowed.digits[i];
    return can_all_differ(&search) && fill_from(&search, 0, 0, taken);
}

static bool allows_digit(Search search, size_t unknown, uint64_t digit) {
    search.allowed.digits[unknown] &= digit;
    return has_filling(search);
}

static bool allows_carry(Search search, size_t place, int carry) {
    search.allowed.carries[place] = (crypta_carry){carry, carry};
    return has_filling(search);
}

/* What earlier steps found of the carries is left out, so a step has to cite its grounds. */
static Search premises_of(const Checker *checker, const crypta_step *step) {
    Search search = {checker, step->columns, step->column_count,
                     checker->levels[checker->depth].known};
    memcpy(search.allowed.carries, checker->any_carries, sizeof checker->any_carries);
    bool uses_given = has_rule(step, "given") ||
                      (has_rule(step, "contradiction") && !step->depth && !step->column_count);
    for (size_t i = 0; uses_given && i < checker->count; i++)
        if (checker->names[i] == checker->sum->given_letter)
            search.allowed.digits[i] &= bit(checker->sum->given_digit);
    return search;
}

static State state_after(const Checker *checker, const crypta_step *step) {
    State state = {};
    memcpy(state.digits, step->candidates, checker->count * sizeof *state.digits);
    memcpy(state.carries, step->carries, checker->width * sizeof *state.carries);
    return state;
}

static bool keeps_carries(const Checker *checker, const crypta_step *step) {
    return !memcmp(step->carries, checker->levels[checker->depth].known.carries,
                   checker->width * sizeof *step->carries);
}

static bool changes_nothing(const Checker *checker, const crypta_step *step) {
    return keeps_carries(checker, step) &&
           !memcmp(step->candidates, checker->levels[checker->depth].known.digits,
                   checker->count * sizeof *step->candidates);
}

/* Whether the step leaves the unknown just `kept`, and takes from the others only a digit that
 * this settles. */
static bool only_leaves(const Checker *checker, const crypta_step *step, size_t unknown,
                        uint64_t kept) {
    const uint64_t *before = checker->levels[checker->depth].known.digits;
    uint64_t taken = checker->is_distinct[unknown] && is_one_digit(kept) ? kept : 0;
    for (size_t i = 0; i < checker->count; i++)
        if (i != unknown &&
            before[i] & ~step->candidates[i] & ~(checker->is_distinct[i] ? taken : 0))
            return false;
    return step->candidates[unknown] == kept && keeps_carries(checker, step);
}

static const char *check_deduction(Checker *checker, const crypta_step *step) {
    State *known = &checker->levels[checker->depth].known;
    Search search = premises_of(checker, step);
    for (size_t i = 0; i < checker->count; i++) {
        uint64_t removed = known->digits[i] & ~step->candidates[i];
        if (removed && allows_digit(search, i, removed))
            return "it removes a digit that its reasons allow";
    }
    for (size_t place = 0; place < checker->width; place++) {
        crypta_carry before = known->carries[place], after = step->carries[place];
        for (int carry = before.least; carry <= before.most; carry++)
            if ((carry < after.least || carry > after.most) && allows_carry(search, place, carry))
                return "it rules out a carry that its reasons allow";
    }
    *known = state_after(checker, step);
    return nullptr;
}

/* Where two letters share two digits, to suppose one is to suppose the other, so both count. */
static const char *check_supposition(Checker *checker, const crypta_step *step) {
    Level *level = &checker->levels[checker->depth];
    bool fixes_one = false;
    for (size_t i = 0; i < checker->count; i++) {
        uint64_t digit = step->candidates[i];
        bool is_fixed = is_one_digit(digit) && only_leaves(checker, step, i, digit);
        level->supposed[i] = is_fixed ? digit : 0;
        fixes_one |= is_fixed;
    }
    if (!fixes_one)
        return "it does not suppose just one digit";
    level->is_split = true;
    checker->levels[++checker->depth] = (Level){.known = state_after(checker, step)};
    return nullptr;
}

static const char *check_case(Checker *checker, const crypta_step *step) {
    Level *level = &checker->levels[checker->depth];
    size_t closed_count = 0;
    for (size_t i = 0; i < checker->count; i++) {
        uint64_t digit = level->known.digits[i] & ~step->candidates[i] & ~level->closed[i];
        if (!digit)
            continue;
        if (!is_one_digit(digit) || closed_count++)
            return "its case removes more than one digit";
        if (allows_digit(premises_of(checker, step), i, digit))
            return "its case does not fail for its reasons";
        level->closed[i] |= digit;
    }
    level->is_split = true;
    return closed_count && keeps_carries(checker, step) ? nullptr : "it is not the case of a digit";
}

static const char *check_end_of_split(Checker *checker, const crypta_step *step) {
    Level *level = &checker->levels[checker->depth];
    for (size_t i = 0; i < checker->count; i++) {
        uint64_t kept = level->known.digits[i] & ~level->closed[i];
        if (level->closed[i] && kept && only_leaves(checker, step, i, kept)) {
            *level = (Level){.known = state_after(checker, step)};
            return nullptr;
        }
    }
    return "it does not remove just the digits whose cases failed";
}

static bool has_every_case_failed(const Checker *checker) {
    const Level *level = &checker->levels[checker->depth];
    for (size_t i = 0; i < checker->count; i++)
        if (level->closed[i] && !(level->known.digits[i] & ~level->closed[i]))
            return true;
    return false;
}

static const char *check_contradiction(Checker *checker, const crypta_step *step) {
    if (checker->levels[checker->depth].is_split) {
        if (!has_every_case_failed(checker))
            return "a case is left that has not failed";
    } else if (has_filling(premises_of(checker, step))) {
        return "its reasons do not contradict each other";
    }
    checker->is_over = !checker->depth;
    if (checker->is_over)
        return nullptr;
    Level *outer = &checker->levels[--checker->depth];
    for (size_t i = 0; i < checker->count; i++)
        outer->closed[i] |= outer->supposed[i];
    return nullptr;
}

static bool is_filled_in(const Checker *checker) {
    for (size_t i = 0; i < checker->count; i++)
        if (!is_one_digit(checker->levels[checker->depth].known.digits[i]))
            return false;
    return true;
}

static const char *check_form(const Checker *checker, const crypta_step *step) {
    const State *known = &checker->levels[checker->depth].known;
    if (checker->is_over)
        return "it comes after the end";
    if (step->depth != checker->depth + has_rule(step, "suppose") || step->depth >= MOST_DEPTH)
        return "it is at the wrong depth";
    if (step->column_count > MOST_STEP_COLUMNS &&
        (step->column_count != checker->width || !is_filled_in(checker)))
        return "it cites too many columns";
    for (size_t i = 0; i < step->column_count; i++)
        if (step->columns[i] <= (i ? step->columns[i - 1] : 0) || step->columns[i] > checker->width)
            return "its columns are not those of the sum, in rising order";
    for (size_t i = 0; i < checker->count; i++)
        if (step->candidates[i] & ~known->digits[i])
            return "it brings back a digit";
    for (size_t i = 0; i < checker->width; i++)
        if (step->carries[i].least < known->carries[i].least ||
            step->carries[i].most > known->carries[i].most)
            return "it brings back a carry";
    return nullptr;
}

/* The solver's result is no deduction, so it is taken on trust, but never within a case. */
static const char *check_report(Checker *checker, const crypta_step *step) {
    if (checker->depth || (has_rule(step, "cases") && !changes_nothing(checker, step)))
        return "the solver's result is out of place";
    checker->levels->known = state_after(checker, step);
    return nullptr;
}

static const char *check_step(Checker *checker, const crypta_step *step) {
    Level *level = &checker->levels[checker->depth];
    const char *fault = check_form(checker, step);
    if (fault)
        return fault;
    if (has_rule(step, "suppose"))
        return check_supposition(checker, step);
    if (has_rule(step, "case"))
        return check_case(checker, step);
    if (has_rule(step, "refuted"))
        return check_end_of_split(checker, step);
    if (has_rule(step, "contradiction"))
        return check_contradiction(checker, step);
    if (level->is_split)
        return "it comes before the split is closed";
    if (has_rule(step, "search") || has_rule(step, "cases"))
        return check_report(checker, step);
    if (!has_rule(step, "split"))
        return check_deduction(checker, step);
    level->is_split = true;
    return changes_nothing(checker, step) ? nullptr : "its split changes something";
}

static bool is_solved(const Checker *checker) {
    unsigned all[SUM_WIDTH];
    for (unsigned i = 0; i < SUM_WIDTH; i++)
        all[i] = i + 1;
    return is_filled_in(checker) &&
           has_filling((Search){checker, all, checker->width, checker->levels->known});
}

static const char *check_ending(const Checker *checker, const crypta_explanation *explanation) {
    const crypta_step *last =
        explanation->step_count ? &explanation->steps[explanation->step_count - 1] : nullptr;
    if (checker->is_over)
        return explanation->solvable ? "a solvable puzzle ends in a contradiction" : nullptr;
    if (checker->levels->is_split)
        return "a split is left open";
    if (!explanation->solvable)
        return last && has_rule(last, "search") ? nullptr : "no contradiction is reached";
    return (last && has_rule(last, "cases")) || is_solved(checker) ? nullptr
                                                                   : "no solution is reached";
}

StepVerdict check_steps(const PlainSum *sum, const crypta_explanation *explanation) {
    Checker checker = {.sum = sum};
    read_sum(&checker);
    if (explanation->carry_count != checker.width)
        return (StepVerdict){"the sum is not argued in its columns", explanation->step_count};
    for (size_t i = 0; i < explanation->step_count; i++) {
        const char *fault = check_step(&checker, &explanation->steps[i]);
        if (fault)
            return (StepVerdict){fault, i};
    }
    return (StepVerdict){check_ending(&checker, explanation), explanation->step_count};
}

StepVerdict check_lengths(const crypta_explanation *explanation) {
    for (size_t i = 0; i < explanation->step_count; i++)
        if (words_in(explanation->steps[i].text) > MOST_STEP_WORDS &&
            !has_rule(&explanation->steps[i], "cases") &&
            !has_rule(&explanation->steps[i], "search"))
            return (StepVerdict){"it has too many words", i};
    return (StepVerdict){nullptr, explanation->step_count};
}
