#include "generate/candidate.h"

#include "base/error.h"
#include "generate/drawn.h"
#include "read/options.h"

uint32_t longest_with_weights(const Space *space, const crypta_request *request) {
    if (space->recipe.kind == CRYPTA_PRODUCT || alphabet_size(space->list) > LETTER_BITS ||
        request->rules.given_count || space->recipe.clues)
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
    return solver_is_unique(checker->solver, &checker->findings.totals.nodes, &checker->error);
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
        return nullptr;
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
            last->next->join = join;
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

static bool offer_candidate(Checker *checker, const Candidate *candidate) {
    const Space *space = checker->space;
    const Shape *shape = candidate->shape;
    uint32_t chosen[MAX_POSITIONS];
    /* Distinct letters, as many as the digits, use them all. */
    Origin origin = {candidate->has_weights && !(space->recipe.all_digits && space->rules->repeats),
                     chosen, 0};
    for (size_t i = shape->fixed_count; i < shape->position_count; i++)
        chosen[origin.word_count++] = candidate->words[shape->positions[i].place];
    return build_puzzle(checker, candidate) &&
           (space->is_drawn ? offer_long_multiplication : offer_puzzle)(checker, &origin);
}

bool check_candidate(Checker *checker, const Candidate *candidate) {
    checker->findings.totals.candidates++;
    checker->findings.effort++;
    return (!candidate->has_weights || is_unique_by_weights(checker, candidate)) &&
           offer_candidate(checker, candidate);
}
