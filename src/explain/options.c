#include "explain/options.h"

#include "explain/hashes.h"
#include "explain/reading.h"

enum { MOST_DECISIONS = 12, RIVALS = 8, RIVALS_OF_DECISIONS = 2, MOST_REMEMBERED = 40 };

/* A digit tells most where few others are open, and more if the carry in is known. */
static void weigh_column(const Move *move, const PageColumn *column, unsigned *worths) {
    static const unsigned by_open_count[] = {0, 16, 24, 12, 6, 3, 2};
    Reading reading;
    if (!read_column(move, column, false, &reading))
        return;
    size_t last = COUNT_OF(by_open_count) - 1;
    unsigned worth = by_open_count[reading.count < last ? reading.count : last];
    for (size_t i = 0; i < reading.count; i++)
        worths[reading.unknowns[i]] += worth * (is_fixed(reading.in) ? 3 : 2);
}

/* A word's last open digit decides endings and its first decides size, above all in a factor. */
static void weigh_words(const Notes *notes, const Expr *expr, unsigned worth, unsigned *worths) {
    enum { WORTH_IN_A_FACTOR = 16 };
    size_t first = 0, end = expr->length;
    while (first < end && is_known(notes, expr->symbols[first]))
        first++;
    while (first < end && is_known(notes, expr->symbols[end - 1]))
        end--;
    if (first < end) {
        worths[expr->symbols[first]] += worth;
        worths[expr->symbols[end - 1]] += worth;
    }
    bool has_factors = expr->kind == EXPR_PRODUCT || expr->kind == EXPR_POWER;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        weigh_words(notes, operand, has_factors ? WORTH_IN_A_FACTOR : worth, worths);
}

static void weigh_unknowns(const Board *board, Notes *notes, unsigned *worths) {
    enum { LEAST_WORTH = 8, WORTH_IN_A_WORD = 4 };
    for (size_t i = 0; i < board->unknown_count; i++)
        worths[i] = LEAST_WORTH;
    for (size_t i = 0; i < board->column_count; i++)
        weigh_column(&(Move){.board = board, .notes = notes}, &board->columns[i], worths);
    for (const Clue *clue = board->clues; clue < board->clues + board->clue_count; clue++)
        if (!clue->is_sum && clue->kind != CLUE_GIVEN)
            weigh_words(notes, clue->cleared, WORTH_IN_A_WORD, worths);
}

typedef struct {
    const Board *board;
    const Notes *notes;
    Goal goal;
    Menu *menu;
    size_t most;
    unsigned worths[MAX_EXPLAINED];
    uint64_t seen[MOST_REMEMBERED];
    size_t seen_count;
} Lister;

void insert_option(Option *options, size_t count, Option option) {
    for (; count && options[count - 1].guess > option.guess; count--)
        options[count] = options[count - 1];
    options[count] = option;
}

static void offer(Lister *lister, Option option) {
    insert_option(lister->menu->options, lister->menu->count, option);
    lister->menu->count += lister->menu->count < lister->most;
}

/* The weights here and above are those that gave the fewest words on school sums. */
static size_t guess_split(const Lister *lister, const Notes *notes, int unknown) {
    size_t cases = bit_count(notes->of[unknown].possible);
    return 1 + 1024 * cases * (cases + 4) / lister->worths[unknown];
}

/* Outside a supposition, a split has to leave the one digit that the goal wants. */
static bool can_split(const Lister *lister, const Notes *notes, int unknown) {
    const Knowledge *own = &notes->of[unknown];
    return !own->settled &&
           (!lister->goal || (lister->goal[unknown] && own->possible != lister->goal[unknown]));
}

/* Several rules can find the same. */
static bool is_new(Lister *lister, const Notes *after, int unknown) {
    uint64_t hash = hash_of_notes(lister->board, after) + (uint64_t)unknown;
    for (size_t i = 0; i < lister->seen_count; i++)
        if (lister->seen[i] == hash)
            return false;
    if (lister->seen_count < MOST_REMEMBERED)
        lister->seen[lister->seen_count++] = hash;
    return true;
}

static void offer_narrowing(void *context, Use use, int unknown, const Notes *after) {
    Lister *lister = context;
    bool is_one_of_several = lister->most > 1, splits = can_split(lister, after, unknown);
    if (after->of[unknown].possible == lister->notes->of[unknown].possible ||
        (is_one_of_several && !is_new(lister, after, unknown)))
        return;
    size_t guess = guess_split(lister, after, unknown) * 5 / 4;
    offer(lister, (Option){true, use, splits ? unknown : NOBODY, guess});
    if (splits && is_one_of_several)
        offer(lister, (Option){true, use, NOBODY, guess});
}

static void offer_decision(void *context, Use use, int unknown, const Notes *after) {
    Lister *lister = context;
    if (lister->menu->count < MOST_DECISIONS && is_new(lister, after, unknown))
        offer(lister, (Option){true, use, NOBODY, 0});
}

void list_options(Ladder *ladder, Notes *notes, Goal goal, Choice choice, Menu *menu) {
    Lister lister;
    lister.board = ladder->board;
    lister.notes = notes;
    lister.goal = goal;
    lister.menu = menu;
    lister.most = MOST_OPTIONS;
    lister.seen_count = menu->count = 0;
    if (choice == SEVERAL_OPTIONS)
        each_use(ladder, notes, DECIDES, offer_decision, &lister);
    lister.most = choice < SEVERAL_SPLITS ? 1
                  : menu->count           ? menu->count + RIVALS_OF_DECISIONS
                                          : RIVALS;
    weigh_unknowns(ladder->board, notes, lister.worths);
    for (int unknown = 0; (size_t)unknown < ladder->board->unknown_count; unknown++)
        if (can_split(&lister, notes, unknown))
            offer(&lister,
                  (Option){.unknown = unknown, .guess = guess_split(&lister, notes, unknown)});
    if (choice == BEST_OPTION || choice == SEVERAL_OPTIONS)
        each_use(ladder, notes, NARROWS_ONE, offer_narrowing, &lister);
    if (choice == SEVERAL_OPTIONS)
        menu->options[menu->count++] = (Option){.unknown = NOBODY};
}
