#include "print/readings.h"

#include "draw/line.h"
#include "print/remarks.h"
#include "read/parse.h"
#include "solve/solver.h"

typedef struct {
    Buffer *out;
    crypta_solver *solver;
    const crypta_source *source;
    crypta_rules rules;
    crypta_search search;
    Puzzle *puzzle;
} Trial;

static bool is_solvable(Trial *trial, const crypta_rules *rules, unsigned other_readings) {
    crypta_result result;
    crypta_error error;
    if (has_passed(&trial->solver->deadline))
        return false;
    if (parse_puzzle(trial->puzzle, trial->source->text, trial->source->size, rules, other_readings,
                     &error) &&
        crypta_solve(trial->solver, trial->puzzle, &trial->search, &result, &error))
        return result.count > 0;
    trial->out->failed |= error.status == CRYPTA_NO_MEMORY;
    return false;
}

static void try_doubts(Trial *trial, unsigned doubts) {
    for (; doubts; doubts &= doubts - 1) {
        if (!is_solvable(trial, &trial->rules, 1U << lowest_bit(doubts)))
            continue;
        buffer_text(trial->out, "It can be solved if it means: ");
        draw_line(&(Pen){.out = trial->out, .puzzle = trial->puzzle});
        buffer_byte(trial->out, '\n');
    }
}

/* `value` is what the option is given, or "". */
static void try_rules(Trial *trial, const crypta_rules *rules, const char *option,
                      const char *value) {
    if (is_solvable(trial, rules, 0))
        buffer_format(trial->out, "It can be solved with %s%s%s.\n", option_name(rules, option),
                      *value ? " " : "", value);
}

static void try_switches(Trial *trial, const Puzzle *puzzle) {
    static const char *const options[] = {"leading zeros", "case-sensitive letters", "repeats",
                                          "digits as letters"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        crypta_rules rules = trial->rules;
        bool *switches[] = {&rules.leading_zeros, &rules.case_sensitive, &rules.repeats,
                            &rules.digits_are_letters};
        if (*switches[i] || (switches[i] == &rules.digits_are_letters && puzzle->place_count))
            continue;
        *switches[i] = true;
        try_rules(trial, &rules, options[i], "");
    }
}

/* Whether the symbol stands straight beside a digit or itself, as a letter seldom does. */
static bool hides_digits(const char *text, const char *symbol) {
    size_t size = strlen(symbol);
    for (const char *at = text; (at = strstr(at, symbol)) != nullptr; at += size)
        if (!strncmp(at + size, symbol, size) ||
            ascii_kind((unsigned char)at[size]) == GLYPH_DIGIT ||
            (at > text && ascii_kind((unsigned char)at[-1]) == GLYPH_DIGIT))
            return true;
    return false;
}

/* These often stand for every hidden digit. */
static void try_blanks(Trial *trial) {
    static const char *const symbols[] = {
        "x", "X", "*", "\xD1\x85", "\xE2\x96\xA0", "\xE2\x97\x8B", "\xE3\x80\x87", "\xE5\x8F\xA3"};
    Buffer text = {};
    buffer_add(&text, trial->source->text, trial->source->size);
    for (size_t i = 0; i < COUNT_OF(symbols) && !trial->rules.blank_count; i++) {
        if (!hides_digits(buffer_string(&text), symbols[i]))
            continue;
        crypta_rules rules = trial->rules;
        rules.blanks = &(crypta_blank){symbols[i], 0};
        rules.blank_count = 1;
        try_rules(trial, &rules, "the blank", *symbols[i] == '*' ? "'*'" : symbols[i]);
    }
    trial->out->failed |= text.failed;
    crypta_buffer_free(&text);
}

static void try_base(Trial *trial, const Puzzle *puzzle) {
    crypta_rules rules = trial->rules;
    rules.base = (unsigned)count_letters(puzzle);
    if (rules.base > puzzle->rules.base && !rules.digits && is_solvable(trial, &rules, 0))
        buffer_format(trial->out, "It can be solved with %s %u.\n", option_name(&rules, "base"),
                      rules.base);
}

void print_other_readings(Buffer *out, crypta_solver *solver, const Puzzle *puzzle,
                          const crypta_source *source, const crypta_request *request) {
    enum { SHARE_IN_A_BATCH = 10 };
    bool tries_rules = request->remarks || request->other_rules;
    /* Every division has this doubt, so trying it always would slow a batch of them. */
    unsigned doubts = puzzle->doubts & ~(tries_rules ? 0 : 1U << DOUBT_REMAINDER);
    if (!doubts && !tries_rules)
        return;
    Trial trial = {out, solver, source, request->rules, brief_search(), crypta_puzzle_new()};
    trial.search.limit = 1;
    trial.search.node_limit /= request->remarks ? 1 : SHARE_IN_A_BATCH;
    trial.rules.maximize = trial.rules.minimize = trial.rules.show = nullptr;
    out->failed |= !trial.puzzle;
    if (trial.puzzle)
        try_doubts(&trial, doubts);
    if (trial.puzzle && tries_rules) {
        try_switches(&trial, puzzle);
        try_blanks(&trial);
        try_base(&trial, puzzle);
    }
    crypta_puzzle_free(trial.puzzle);
}
