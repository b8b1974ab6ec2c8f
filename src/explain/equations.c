#include "explain/equations.h"

#include "explain/phrases.h"

static void substitute(const Move *move, Part *part, int *variable) {
    if (*variable != NOBODY && move->known[*variable].settled) {
        part->times *= least_value(move->board, move->known, *variable);
        *variable = NOBODY;
    }
}

static void merge(Reduced *reduced, const Move *move, Part part) {
    Part *same = reduced->parts, *end = same + reduced->count;
    while (same < end && (same->variable != part.variable || same->factor != part.factor))
        same++;
    size_t letters = is_carry(move->board, part.variable) ? 0 : part.factor == NOBODY ? 1 : 2;
    if (same == reduced->parts + MOST_OPEN) {
        reduced->too_long = true;
    } else if (same == end) {
        reduced->parts[reduced->count++] = part;
        reduced->letter_count += letters;
    } else if (!(same->times += part.times)) {
        memmove(same, same + 1, (size_t)(end - same - 1) * sizeof *same);
        reduced->count--;
        reduced->letter_count -= letters;
        reduced->cancelled = letters ? part.variable : reduced->cancelled;
    }
}

void add_to_reduced(Reduced *reduced, const Move *move, const Equation *equation, int64_t times) {
    for (size_t i = 0; i < equation->part_count; i++) {
        Part part = equation->parts[i];
        part.times *= times;
        substitute(move, &part, &part.variable);
        substitute(move, &part, &part.factor);
        if (part.variable == NOBODY)
            part = (Part){part.times, part.factor, NOBODY};
        reduced->has_product |= part.factor != NOBODY;
        if (part.variable == NOBODY)
            reduced->constant += part.times;
        else if (part.times)
            merge(reduced, move, part);
    }
}

void reduce(Reduced *reduced, const Move *move, const Equation *equation) {
    reduced->count = reduced->letter_count = 0;
    reduced->constant = 0;
    reduced->has_product = reduced->too_long = false;
    reduced->cancelled = NOBODY;
    add_to_reduced(reduced, move, equation, 1);
    Part *parts = reduced->parts;
    bool turned = reduced->count == 1 ? parts[0].times < 0
                                      : reduced->count == 2 && reduced->constant > 0 &&
                                            parts[0].times + parts[1].times == 0;
    for (size_t i = 0; turned && i < reduced->count; i++)
        parts[i].times *= -1;
    reduced->constant *= turned ? -1 : 1;
}

typedef struct {
    const Move *move;
    Fits *fits;
    int64_t times[MOST_TRIED];
    int64_t low[MOST_TRIED], high[MOST_TRIED]; /* what the variables before each can add */
    int64_t product_times; /* of the first variable and the one at `second_factor` */
    size_t second_factor;
    size_t most_fits;
    uint8_t bits[MOST_TRIED];
} Trial;

/* From the last variable back, since the carries weigh most. */
static void try_from(Trial *trial, size_t index, int64_t sum) {
    Fits *fits = trial->fits;
    const Board *board = trial->move->board;
    int variable = fits->variables[index];
    int64_t least = board->variables[variable].least, times = trial->times[index];
    DigitSet left = possible_for(trial->move, variable);
    if (!index && !trial->product_times && magnitude_of(times) == 1) {
        uint64_t bit = (uint64_t)(-sum * times - least);
        left &= bit < 64 ? only_digit((unsigned)bit) : 0;
    }
    for (; left && fits->fit_count <= trial->most_fits; left &= left - 1) {
        trial->bits[index] = (uint8_t)lowest_bit(left);
        int64_t next = sum + times * (trial->bits[index] + least);
        if (!index &&
            next + trial->product_times * trial->bits[0] * trial->bits[trial->second_factor] == 0)
            add_fit(board, fits, trial->bits);
        else if (index && next + trial->low[index] <= 0 && next + trial->high[index] >= 0)
            try_from(trial, index - 1, next);
    }
}

/* Adds the variable if it is new. Returns MOST_TRIED if there is no room. */
static size_t place_among_fits(Fits *fits, int variable) {
    size_t index = 0;
    while (index < fits->count && fits->variables[index] != variable)
        index++;
    if (index == fits->count && index < MOST_TRIED)
        fits->variables[fits->count++] = variable;
    return index;
}

bool find_fits(const Move *move, const Reduced *reduced, size_t most_fits, Fits *fits) {
    enum { MOST_TRIALS = 20000 };
    *fits = (Fits){0};
    Trial trial = {.move = move, .fits = fits};
    /* The factors of a product come first, then the letters, then the carries. */
    for (int pass = 0; pass < 3; pass++)
        for (const Part *part = reduced->parts; part < reduced->parts + reduced->count; part++) {
            if (pass != (part->factor != NOBODY                  ? 0
                         : is_carry(move->board, part->variable) ? 2
                                                                 : 1))
                continue;
            size_t index = place_among_fits(fits, part->variable);
            if (index == MOST_TRIED)
                return false;
            if (pass)
                trial.times[index] = part->times;
            else
                trial = (Trial){move, fits, .product_times = part->times,
                                .second_factor = place_among_fits(fits, part->factor)};
        }
    if (reduced->too_long || count_trials(move, fits) > MOST_TRIALS)
        return false;
    int64_t top = move->board->puzzle.rules.base - 1, product = trial.product_times * top * top;
    trial.low[0] = product < 0 ? product : 0;
    trial.high[0] = product < 0 ? 0 : product;
    for (size_t i = 0; i + 1 < fits->count; i++) {
        int64_t first = trial.times[i] * least_value(move->board, move->known, fits->variables[i]);
        int64_t last = trial.times[i] * most_value(move->board, move->known, fits->variables[i]);
        trial.low[i + 1] = trial.low[i] + (first < last ? first : last);
        trial.high[i + 1] = trial.high[i] + (first < last ? last : first);
    }
    trial.most_fits = most_fits;
    if (fits->count)
        try_from(&trial, fits->count - 1, reduced->constant);
    else
        fits->fit_count = !reduced->constant;
    return fits->fit_count <= most_fits;
}

static void say_part(const Move *move, Part part) {
    int64_t size = part.times < 0 ? -part.times : part.times;
    if (size != 1 || part.variable == NOBODY)
        say_number(move, size);
    if (part.variable != NOBODY) {
        say(move, size != 1 ? TIMES_SIGN : "");
        say_name(move, part.variable);
    }
    if (part.factor != NOBODY) {
        say(move, TIMES_SIGN);
        say_name(move, part.factor);
    }
}

static void say_parts(const Move *move, const Part *parts, size_t count) {
    for (int sign = 1; sign >= -1; sign -= 2) {
        bool any = false;
        for (size_t i = 0; i < count; i++) {
            if (parts[i].times * sign <= 0)
                continue;
            say(move, any ? " + " : "");
            say_part(move, parts[i]);
            any = true;
        }
        say(move, any ? "" : "0");
        say(move, sign > 0 ? " = " : "");
    }
}

void say_reduced(const Move *move, const Reduced *reduced) {
    Part parts[MOST_OPEN + 1];
    memcpy(parts, reduced->parts, reduced->count * sizeof *parts);
    parts[reduced->count] = (Part){reduced->constant, NOBODY, NOBODY};
    say_parts(move, parts, reduced->count + 1);
}

/* Whether a step must say which condition the equation is from. */
static bool needs_naming(const Board *board, const Equation *equation) {
    size_t puzzle_clues = 0;
    for (size_t i = 0; i < board->clue_count; i++)
        puzzle_clues += !board->clues[i].is_given;
    return puzzle_clues > 1 || board->clues[equation->clue].is_given;
}

/* Whether putting it as it now stands shows anything new, beyond the settled values. */
static bool is_rearranged(const Equation *equation, const Reduced *reduced) {
    bool turned = false;
    for (size_t i = 0; reduced->count && i < equation->part_count; i++)
        turned |= equation->parts[i].variable == reduced->parts[0].variable &&
                  equation->parts[i].factor == reduced->parts[0].factor &&
                  (equation->parts[i].times < 0) != (reduced->parts[0].times < 0);
    return turned || reduced->count + (reduced->constant != 0) != equation->part_count;
}

void say_column(const Move *move, const Equation *equation, bool capital) {
    const Board *board = move->board;
    SAY_FORMAT(move, "%s %d", capital ? "Column" : "column", (int)equation->column + 1);
    if (needs_naming(board, equation)) {
        say(move, " of ");
        say_expr(move, board->clues[equation->clue].cleared, NULL);
    }
}

void say_reading(const Move *move, const Equation *equation, const Reduced *reduced) {
    if (!move->text)
        return;
    int variables[MAX_VARIABLES];
    size_t count = 0;
    bool listed[MAX_VARIABLES] = {false};
    for (size_t i = 0; i < 2 * equation->part_count; i++) {
        int variable = i % 2 ? equation->parts[i / 2].factor : equation->parts[i / 2].variable;
        if (variable != NOBODY && !listed[variable])
            listed[variables[count++] = variable] = true;
    }
    if (equation->column == SIZE_MAX) {
        say(move, "By place value, ");
        if (needs_naming(move->board, equation))
            say_expr(move, move->board->clues[equation->clue].cleared, NULL);
        else
            say(move, "the whole sum");
    } else {
        say_column(move, equation, true);
    }
    say(move, " says ");
    say_parts(move, equation->parts, equation->part_count);
    bool substituted = say_settled(move, "; with ", variables, count);
    if (reduced->cancelled != NOBODY) {
        say(move, substituted ? ", and " : "; with ");
        say_name(move, reduced->cancelled);
        say(move, " taken from both sides");
    }
    if (substituted || is_rearranged(equation, reduced)) {
        say(move, ", that is ");
        say_reduced(move, reduced);
    }
    say(move, ".");
}
