#include "explain/ladder.h"

#include "explain/hashes.h"
#include "explain/reading.h"
#include "explain/rules.h"

static const Rung rungs[] = {
    {"only-digit", no_digit_left, AT_UNKNOWN, 1, IS_ROUTINE, 0, "which digits are left for it?"},
    {"rules", break_of_rules, AT_CLUE, 1, IS_ROUTINE, 0, "can it keep the rules at all?"},
    {"given", apply_given, AT_CLUE, 0, IS_ROUTINE, 0, "does it fit what is known?"},
    {"leading-carry", leading_carry, AT_COLUMN, 1, IS_ROUTINE, 0, "where can its digit come from?"},
    {"zero-row", zero_digit, AT_CLUE, 1, IS_ROUTINE, 0, "which digit adds nothing?"},
    {"unlike-letters", unlike_letters, AT_UNKNOWN, 1, IS_ROUTINE, 0,
     "where else can its digit not stand?"},
    {"brought-down", brought_down, AT_CLUE, 1, IS_ROUTINE, 0, "which digit was brought down?"},
    {"repeated-row", repeated_row, AT_CLUE, 1, IS_ROUTINE, 0,
     "is it the number that was multiplied?"},
    {"work-out", work_out, AT_CLUE, 1, IS_ROUTINE, 2, "what can be worked out now?"},
    {"column", failing_column, AT_COLUMN, 1, IS_ROUTINE, 1, "can it come out right?"},
    {"column", worked_column, AT_COLUMN, 1, SETTLES, 1, "what makes it come out right?"},
    {"zero-or-nine", zero_or_nine, AT_COLUMN, 1, DECIDES, 1,
     "how can one letter stand above and below?"},
    {"column", decisive_column, AT_COLUMN, 1, SETTLES, 1, "what makes it come out right?"},
    {"only-digit", only_digit_left, AT_UNKNOWN, 1, SETTLES, 0, "which digits are left for it?"},
    {"different-digits", different_digits, AT_COLUMN, 1, DECIDES, 1,
     "how can its two letters differ?"},
    {"column-cases", column_with_no_fit, AT_COLUMN, 2, DECIDES, 3,
     "do any of the free digits fit?"},
    {"column-cases", column_with_one_fit, AT_COLUMN, 1, DECIDES, 3,
     "which of the free digits fit?"},
    {"column", plain_column, AT_COLUMN, 1, DECIDES, 1, "what makes it come out right?"},
    {"column-size", decisive_column_size, AT_COLUMN, 1, DECIDES, 2,
     "how large or small can it be?"},
    {"two-columns", two_columns, AT_COLUMNS, 2, DECIDES, 3, "what do they say together?"},
    {"parity", column_parity, AT_COLUMN, 1, NARROWS_ONE, 1, "is it odd or even?"},
    {"column-cases", column_cases, AT_COLUMN, 2, NARROWS_ONE, 3, "which of the free digits fit?"},
    {"length", length_of_result, AT_CLUE, 2, IS_ROUTINE, 20, "how many digits may each side have?"},
    {"first-digits", first_digits, AT_CLUE, 2, IS_ROUTINE, 10, "what must the result start with?"},
    {"longer-row", longer_row, AT_CLUE, 2, NARROWS, 1, "is it longer or shorter than the others?"},
    {"column-size", column_size, AT_COLUMN, 2, NARROWS_ONE, 2, "how large or small can it be?"},
    {"last-digits", last_digits, AT_CLUE, 2, IS_ROUTINE, 30, "what must each side end in?"},
    {"size", size_of_sides, AT_CLUE, 2, IS_ROUTINE, 20, "how large or small can each side be?"},
    {"try-digits", try_digits, AT_CLUE, 2, IS_ROUTINE, 5, "which of the digits that are left fit?"},
    {"known-digits", known_digits, AT_CLUE, 2, IS_ROUTINE, 30, "which digits would break it?"},
    {"only-letter", only_letter_left, AT_DIGIT, 2, DECIDES, 0, "which letters can still have it?"},
    {"shared-digits", shared_digits, AT_UNKNOWN, 2, NARROWS, 0,
     "which letters need the same digits?"},
    {"work-out", check_filled_sum, AT_CLUE, 1, IS_ROUTINE, 0, "does it come out right?"},
};

const Rung *rung_of(Use use) {
    return &rungs[use.rung];
}

bool ladder_start(Ladder *ladder, const Board *board) {
    *ladder = (Ladder){.board = board};
    ladder->scratch.deadline = board->arena->deadline;
    ladder->most_sites =
        board->column_count > board->clue_count ? board->column_count : board->clue_count;
    ladder->fruitless = ARENA_ZEROED(board->arena, uint64_t, COUNT_OF(rungs) * ladder->most_sites);
    return ladder->fruitless != nullptr;
}

static size_t site_count(const Board *board, Site site) {
    if (site == AT_UNKNOWN || site == AT_DIGIT)
        return site == AT_UNKNOWN ? board->unknown_count : board->puzzle->digit_bound;
    return site == AT_CLUE ? board->clue_count : board->column_count;
}

static Outcome run_rule(Ladder *ladder, Use *use, Move *move) {
    enum { NANOSECONDS = 512 };
    const Rung *rung = rung_of(*use);
    if (!arena_spend(&ladder->scratch, NANOSECONDS * (size_t)(1 + rung->effort)))
        return OUTCOME_NOTHING;
    ArenaMark mark = arena_mark(&ladder->scratch);
    *move = (Move){ladder->board, move->notes, move->text,         &ladder->scratch,
                   use->site,     use->detail, .skips = use->skips};
    Outcome outcome = rung->rule(move);
    arena_release(&ladder->scratch, mark);
    ladder->effort += 1 + rung->effort;
    use->detail = move->detail;
    if (outcome)
        move->notes->listed = move->listed;
    return outcome;
}

static size_t first_without_digit(const Board *board, const Notes *notes) {
    size_t unknown = 0;
    while (unknown < board->unknown_count && notes->of[unknown].possible)
        unknown++;
    return unknown;
}

Outcome use_again(Ladder *ladder, Use use, Move *move) {
    /* Only the first rung can speak of an unknown that has no digit. */
    if (use.rung && first_without_digit(ladder->board, move->notes) < ladder->board->unknown_count)
        return OUTCOME_NOTHING;
    return run_rule(ladder, &use, move);
}

static Outcome climb_rung(Ladder *ladder, Move *move, const Hashes *hashes, Use *use) {
    const Board *board = ladder->board;
    const Rung *rung = rung_of(*use);
    size_t count = site_count(board, rung->site);
    uint64_t *fruitless = &ladder->fruitless[use->rung * ladder->most_sites];
    bool is_cheap = rung->site == AT_UNKNOWN || rung->site == AT_DIGIT;
    for (size_t i = 0; i < count; i++) {
        /* People start from the left, which is the last column. */
        size_t site = rung->site == AT_COLUMN ? count - 1 - i : i;
        uint64_t hash = rung->site == AT_COLUMN                             ? hashes->columns[site]
                        : rung->site == AT_CLUE && rung->rule != longer_row ? hashes->clues[site]
                                                                            : hashes->all;
        if (!is_cheap && fruitless[site] == hash)
            continue;
        use->site = (uint16_t)site;
        use->detail = ANY_DETAIL;
        Outcome outcome = run_rule(ladder, use, move);
        if (outcome)
            return outcome;
        if (!is_cheap)
            fruitless[site] = hash;
    }
    return OUTCOME_NOTHING;
}

/* A list of fillings that was just given is the shortest way on. */
static Outcome climb_list(Ladder *ladder, Move *move, Use *use) {
    uint8_t rung = 0;
    while (rungs[rung].rule != column_with_one_fit)
        rung++;
    *use = (Use){rung, 0, (uint16_t)index_of_column(ladder->board, move->notes->listed.column),
                 ANY_DETAIL};
    return run_rule(ladder, use, move);
}

Outcome climb(Ladder *ladder, Notes *notes, Yield last, Use *use) {
    const Board *board = ladder->board;
    Move move = {.notes = notes};
    *use = (Use){.site = (uint16_t)first_without_digit(board, notes)};
    if (use->site < board->unknown_count)
        return run_rule(ladder, use, &move);
    Outcome outcome =
        notes->listed.column && last >= DECIDES ? climb_list(ladder, &move, use) : OUTCOME_NOTHING;
    Hashes hashes;
    hash_sites(board, notes, &hashes);
    for (uint8_t rung = 1; !outcome && rung < COUNT_OF(rungs); rung++) {
        use->rung = rung;
        if (rungs[rung].yield <= last)
            outcome = climb_rung(ladder, &move, &hashes, use);
    }
    return outcome;
}

typedef struct {
    Ladder *ladder;
    const Notes *notes;
    Move move; /* on a copy of the notes */
    UseTaker *take;
    void *context;
} Survey;

static void survey_use(Survey *survey, Use use, int unknown) {
    if (!run_rule(survey->ladder, &use, &survey->move))
        return;
    survey->take(survey->context, use, unknown, survey->move.notes);
    restore_notes(survey->move.notes, survey->notes);
}

static void survey_unknowns(Survey *survey, Use use) {
    Reading reading;
    if (!read_column(&survey->move, &survey->ladder->board->columns[use.site], false, &reading))
        return;
    for (size_t i = 0; reading.count > 1 && i < 2 * reading.count; i++) {
        use.detail = 2 * reading.unknowns[i / 2] + (int)(i % 2);
        survey_use(survey, use, reading.unknowns[i / 2]);
    }
}

void each_use(Ladder *ladder, const Notes *notes, Yield yield, UseTaker *take, void *context) {
    ArenaMark mark = arena_mark(&ladder->scratch);
    Survey survey = {ladder,
                     notes,
                     {ladder->board, .notes = copy_notes(notes, &ladder->scratch)},
                     take,
                     context};
    for (size_t rung = 0; survey.move.notes && rung < COUNT_OF(rungs); rung++) {
        size_t count =
            rungs[rung].yield == yield || (rungs[rung].yield == SETTLES && yield == DECIDES)
                ? site_count(ladder->board, rungs[rung].site)
                : 0;
        for (size_t site = 0; site < count; site++) {
            Use use = {(uint8_t)rung, 0, (uint16_t)site, ANY_DETAIL};
            if (yield == NARROWS_ONE)
                survey_unknowns(&survey, use);
            else
                survey_use(&survey, use, NOBODY);
        }
    }
    arena_release(&ladder->scratch, mark);
}
