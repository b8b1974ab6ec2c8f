#include "explain/ladder.h"

#include "explain/rules.h"

/* What a rule is used at, and so what it looks at. */
typedef enum { AT_UNKNOWN, AT_DIGIT, AT_COLUMN, AT_COLUMNS, AT_CLUE } Site;

static const struct {
    const char *name;
    Rule *rule;
    Site site;
    unsigned grade;
    unsigned effort;
} rungs[] = {
    {"only-digit", only_digit_left, AT_UNKNOWN, 1, 0},
    {"rules", break_of_rules, AT_CLUE, 1, 0},
    {"given", apply_given, AT_CLUE, 1, 1},
    {"unlike-letters", unlike_letters, AT_UNKNOWN, 1, 0},
    {"work-out", work_out, AT_CLUE, 1, 1},
    {"leading-carry", leading_carry, AT_COLUMN, 1, 1},
    {"zero-or-nine", zero_or_nine, AT_COLUMN, 1, 1},
    {"column", plain_column, AT_COLUMN, 1, 1},
    {"parity", column_parity, AT_COLUMN, 1, 1},
    {"different-digits", different_digits, AT_COLUMN, 1, 1},
    {"column-size", decisive_column_size, AT_COLUMN, 1, 1},
    {"column-cases", column_with_few_fits, AT_COLUMN, 1, 4},
    {"two-columns", two_columns, AT_COLUMNS, 2, 8},
    {"column-size", column_size, AT_COLUMN, 2, 1},
    {"last-digits", last_digits, AT_CLUE, 2, 16},
    {"size", size_of_sides, AT_CLUE, 2, 8},
    {"try-digits", try_digits, AT_CLUE, 2, 4},
    {"known-digits", known_digits, AT_CLUE, 2, 16},
    {"only-letter", only_letter_left, AT_DIGIT, 2, 0},
    {"shared-digits", shared_digits, AT_UNKNOWN, 2, 0},
    {"column-cases", column_with_many_fits, AT_COLUMN, 2, 4},
    {"size", size_of_sum, AT_CLUE, 2, 2},
    {"nines", cast_out_nines, AT_CLUE, 2, 8},
};

const char *rung_name(Use use) {
    return rungs[use.rung].name;
}

bool restates_given(const Board *board, Use use) {
    return rungs[use.rung].site == AT_CLUE && board->clues[use.site].is_given &&
           rungs[use.rung].grade == 1;
}

bool states_relation(Use use) {
    return rungs[use.rung].rule == different_digits;
}

unsigned rung_grade(Use use) {
    return rungs[use.rung].grade;
}

bool ladder_start(Ladder *ladder, const Board *board) {
    *ladder = (Ladder){.board = board};
    ladder->scratch.deadline = board->arena->deadline;
    ladder->most_sites =
        board->column_count > board->clue_count ? board->column_count : board->clue_count;
    ladder->fruitless = ARENA_ZEROED(board->arena, uint64_t, COUNT_OF(rungs) * ladder->most_sites);
    return ladder->fruitless != NULL;
}

static size_t site_count(const Board *board, Site site) {
    if (site == AT_UNKNOWN || site == AT_DIGIT)
        return site == AT_UNKNOWN ? board->puzzle.unknown_count : board->puzzle.rules.base;
    return site == AT_CLUE ? board->clue_count : board->column_count;
}

static uint64_t mix(uint64_t hash, const Knowledge *known, int variable) {
    if (variable == NOBODY)
        return hash;
    hash = (hash + known[variable].possible) * 0x9E3779B97F4A7C15U + known[variable].settled;
    return hash ^ hash >> 29;
}

/* Each hash covers all that a rule can look at there. A clash only makes the ladder miss a step. */
static uint64_t hash_of(const Board *board, const Knowledge *known, const Equation *column) {
    uint64_t hash = 1;
    for (size_t i = 0; column && i < column->part_count; i++)
        hash = mix(mix(hash, known, column->parts[i].variable), known, column->parts[i].factor);
    for (size_t i = 0; !column && i < board->variable_count; i++)
        hash = mix(hash, known, (int)i);
    return hash;
}

static uint64_t hash_of_clue(const Knowledge *known, const Clue *clue) {
    uint64_t hash = 1;
    for (size_t i = 0; i < clue->unknown_count; i++)
        hash = mix(hash, known, clue->unknowns[i]);
    return hash;
}

static Outcome run_rule(Ladder *ladder, Knowledge *known, Use *use, Buffer *text) {
    enum { EFFORT_OF_A_RULE = 4096 };
    if (!arena_spend(&ladder->scratch, EFFORT_OF_A_RULE))
        return OUTCOME_NOTHING;
    ArenaMark mark = arena_mark(&ladder->scratch);
    Move move = {ladder->board, known, text, &ladder->scratch, use->site, use->detail};
    Outcome outcome = rungs[use->rung].rule(&move);
    arena_release(&ladder->scratch, mark);
    ladder->effort += rungs[use->rung].effort;
    use->detail = move.detail;
    return outcome;
}

Outcome use_again(Ladder *ladder, Knowledge *known, Use use, Buffer *text) {
    /* Only the first rung can speak of a letter that has no digit. */
    for (size_t i = 0; use.rung && i < ladder->board->puzzle.unknown_count; i++)
        if (!known[i].possible)
            return OUTCOME_NOTHING;
    return run_rule(ladder, known, &use, text);
}

/* A letter with no digit left comes before one with a single digit. */
static Outcome climb_unknowns(Ladder *ladder, Knowledge *known, Use *use) {
    size_t count = ladder->board->puzzle.unknown_count, chosen = count;
    for (size_t i = count; i--;)
        if (!known[i].possible || (is_single(known[i].possible) && !known[i].settled &&
                                   (chosen == count || known[chosen].possible)))
            chosen = i;
    *use = (Use){0, (uint16_t)chosen, ANY_DETAIL};
    return chosen < count ? run_rule(ladder, known, use, NULL) : OUTCOME_NOTHING;
}

Outcome climb(Ladder *ladder, Knowledge *known, Use *use) {
    const Board *board = ladder->board;
    Outcome outcome = climb_unknowns(ladder, known, use);
    if (outcome)
        return outcome;
    uint64_t column_hashes[MAX_COLUMNS] = {0}, clue_hashes[MAX_CLUES] = {0},
             board_hash = hash_of(board, known, NULL);
    for (size_t i = 0; i < board->column_count; i++)
        column_hashes[i] = hash_of(board, known, &board->columns[i]);
    for (size_t i = 0; i < board->clue_count; i++)
        clue_hashes[i] = hash_of_clue(known, &board->clues[i]);
    for (size_t rung = 1; rung < COUNT_OF(rungs); rung++) {
        Site kind = rungs[rung].site;
        size_t count = site_count(board, kind);
        bool is_cheap = kind == AT_UNKNOWN || kind == AT_DIGIT;
        for (size_t i = 0; i < count; i++) {
            /* People start from the left, which is the last column. */
            size_t site = kind == AT_COLUMN ? count - 1 - i : i;
            uint64_t *fruitless =
                is_cheap ? NULL : &ladder->fruitless[rung * ladder->most_sites + site];
            uint64_t hash = kind == AT_COLUMN ? column_hashes[site]
                            : kind == AT_CLUE ? clue_hashes[site]
                                              : board_hash;
            if (fruitless && *fruitless == hash)
                continue;
            *use = (Use){(uint16_t)rung, (uint16_t)site, ANY_DETAIL};
            if ((outcome = run_rule(ladder, known, use, NULL)))
                return outcome;
            if (fruitless)
                *fruitless = hash;
        }
    }
    return OUTCOME_NOTHING;
}
