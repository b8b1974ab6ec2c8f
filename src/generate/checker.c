#include "generate/checker.h"

#include "base/error.h"
#include "explain/argument.h"
#include "print/answer.h"
#include "read/options.h"

uint32_t longest_with_weights(const Space *space, const crypta_request *request) {
    if (space->recipe.kind == CRYPTA_PRODUCT || alphabet_size(space->list) > LETTER_BITS ||
        request->rules.given_count)
        return 0;
    return (highest_bit(LEAD_LIMIT) - bit_length(MAX_POSITIONS)) /
               bit_length(space->rules->base - 1) -
           1;
}

static bool solve_by_weights(Checker *checker, const Candidate *candidate) {
    const crypta_rules *rules = checker->space->rules;
    System *system = solver_start_system(checker->solver, rules, bit_count(candidate->letter_set));
    if (!system)
        return fail_no_memory(&checker->error);
    for (uint64_t left = candidate->letter_set; left; left &= left - 1) {
        unsigned letter = lowest_bit(left);
        system_add_unknown(system, candidate->weights[letter],
                           rules->digits & ~(candidate->nonzero_set >> letter & 1),
                           !rules->repeats);
    }
    return solver_is_unique(checker->solver, &checker->totals.nodes, &checker->error);
}

static bool is_unique_by_weights(Checker *checker, const Candidate *candidate) {
    Pattern pattern;
    if (!pattern_of(&pattern, candidate->weights, candidate->letter_set, candidate->nonzero_set))
        return solve_by_weights(checker, candidate);
    /* Letters that can swap digits make solutions come in pairs. */
    if (!checker->space->rules->repeats && has_twins(&pattern))
        return false;
    Verdict *verdict = find_verdict(&checker->verdicts, &pattern);
    if (*verdict == VERDICT_UNKNOWN)
        *verdict = solve_by_weights(checker, candidate) ? VERDICT_UNIQUE : VERDICT_NOT_UNIQUE;
    return *verdict == VERDICT_UNIQUE;
}

static Expr *build_word(Puzzle *puzzle, const WordList *list, uint32_t number) {
    const Word *word = word_at(list, number);
    const uint32_t *letters = letters_of(list, word);
    Symbol *symbols = ARENA_NEW(&puzzle->arena, Symbol, word->length);
    if (!symbols)
        return NULL;
    for (size_t i = 0; i < word->length; i++)
        symbols[i] = puzzle_unknown(puzzle, letter_at(list, letters[i]));
    puzzle_apply_zero_rules(puzzle, symbols, word->length);
    puzzle->text_size += word->length + 1;
    return expr_word(&puzzle->arena, symbols, word->length);
}

static Expr *build_side(const Checker *checker, const uint32_t *words, size_t count) {
    static const Operator joins[] = {OP_ADD, OP_SUBTRACT, OP_MULTIPLY};
    Operator join = joins[checker->space->recipe.kind];
    Expr *first = build_word(checker->puzzle, checker->space->list, words[0]), *last = first;
    for (size_t i = 1; last && i < count; i++, last = last->next)
        if ((last->next = build_word(checker->puzzle, checker->space->list, words[i])))
            last->next->join = (uint8_t)join;
    return count > 1 ? expr_around(&checker->puzzle->arena, operators[join].kind, first) : first;
}

/* A candidate that lacks a letter of the givens cannot meet them. */
static bool build_puzzle(Checker *checker, const Candidate *candidate) {
    Puzzle *puzzle = checker->puzzle;
    const Shape *shape = candidate->shape;
    crypta_error refusal;
    puzzle_reset(puzzle, checker->space->rules, &refusal);
    Expr *left = build_side(checker, candidate->words, shape->left_count);
    Expr *right = build_side(checker, candidate->words + shape->left_count,
                             shape->position_count - shape->left_count);
    if ((puzzle->statements = expr_pair(&puzzle->arena, left, OP_EQUAL, right)))
        puzzle_require_statement(puzzle, puzzle->statements);
    bool built = puzzle->unknown_count <= MAX_UNKNOWNS &&
                 declare_in_givens(puzzle, &checker->request->rules, &refusal) &&
                 parse_options(puzzle, &checker->request->rules, &refusal);
    return puzzle->arena.failed ? fail_no_memory(&checker->error) : built;
}

typedef struct {
    const Puzzle *puzzle;
    DigitSet used;
} Usage;

static bool note_digits(void *context, const uint8_t *digits, size_t count) {
    Usage *usage = context;
    size_t width = usage->puzzle->unknown_count;
    for (size_t i = 0; i < count * width; i++)
        usage->used |= usage->puzzle->unknowns[i % width].is_place ? 0 : only_digit(digits[i]);
    return true;
}

static bool is_unique_by_model(Checker *checker) {
    bool all_digits = checker->space->recipe.all_digits;
    Usage usage = {checker->puzzle, 0};
    crypta_search search = {
        .limit = 2, .on_solutions = all_digits ? note_digits : NULL, .context = &usage};
    crypta_result result;
    if (!crypta_solve(checker->solver, checker->puzzle, &search, &result, &checker->error))
        return false;
    checker->totals.nodes += result.nodes;
    return result.count == 1 && (!all_digits || usage.used == checker->space->rules->digits);
}

static bool has_wanted_grade(Checker *checker) {
    const unsigned *range = checker->space->recipe.difficulty;
    if (!range[1])
        return true;
    unsigned grade =
        grade_puzzle(checker->solver, checker->puzzle, &checker->grading, &checker->error);
    return grade && grade >= range[0] && grade <= range[1];
}

static bool print_puzzle(Checker *checker) {
    const crypta_request *request = checker->request;
    Buffer *out = &checker->output.text;
    crypta_result result;
    if (request->json)
        return print_answer(checker->solver, checker->puzzle, 0, &(crypta_request){.json = true},
                            &checker->output, &result, &checker->error);
    crypta_print_puzzle(out, checker->puzzle, NULL, request->columns);
    buffer_repeat(out, '\n', request->columns ? 2 : 1);
    return !out->failed || fail_no_memory(&checker->error);
}

bool check_candidate(Checker *checker, const Candidate *candidate) {
    const Space *space = checker->space;
    checker->totals.candidates++;
    if (candidate->has_weights && !is_unique_by_weights(checker, candidate))
        return false;
    /* Distinct letters, as many as the digits, use them all. */
    bool decided = candidate->has_weights && !(space->recipe.all_digits && space->rules->repeats);
    return build_puzzle(checker, candidate) && (decided || is_unique_by_model(checker)) &&
           has_wanted_grade(checker) && print_puzzle(checker);
}
