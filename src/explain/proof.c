#include "explain/proof.h"

enum { DEEPEST = 4, LONGEST_CHAIN = 400, VARIABLES_TO_TRY = 2, LONGEST_PLAIN_REFUTATION = 30 };

static size_t knowledge_size(const Prover *prover) {
    return prover->ladder.board->variable_count * sizeof(Knowledge);
}

Knowledge *copy_knowledge(const Prover *prover, const Knowledge *known) {
    return arena_copy(prover->arena, known, knowledge_size(prover));
}

size_t count_steps(Chain chain) {
    size_t count = 0;
    for (size_t i = 0; i < chain.count; i++)
        count += chain.links[i].refutation.count ? count_steps(chain.links[i].refutation) + 2 : 1;
    return count;
}

static bool meets(const Prover *prover, const Knowledge *known, Goal goal) {
    for (size_t i = 0; goal && i < prover->ladder.board->puzzle.unknown_count; i++)
        if (known[i].possible & ~goal[i] || (is_single(goal[i]) && !known[i].settled))
            return false;
    return goal != NULL;
}

/* It gives up at a link that tells nothing, since each later link is known to be needed. */
static bool reaches(Prover *prover, Knowledge *known, const Link *links, size_t count, Goal goal) {
    for (size_t i = 0; i < count; i++) {
        Outcome outcome = follow(prover, known, &links[i]);
        if (outcome != OUTCOME_PROGRESS)
            return outcome == OUTCOME_CONTRADICTION && !goal;
    }
    return meets(prover, known, goal);
}

Outcome follow(Prover *prover, Knowledge *known, const Link *link) {
    if (!link->refutation.count)
        return use_again(&prover->ladder, known, link->use, NULL);
    DigitSet possible = known[link->variable].possible;
    if (!(possible & link->value) || possible == link->value)
        return OUTCOME_NOTHING;
    Knowledge supposed[MAX_VARIABLES];
    memcpy(supposed, known, knowledge_size(prover));
    narrow(prover->ladder.board, supposed, link->variable, link->value);
    if (!reaches(prover, supposed, link->refutation.links, link->refutation.count, NULL))
        return OUTCOME_NOTHING;
    narrow(prover->ladder.board, known, link->variable, ~link->value);
    return OUTCOME_PROGRESS;
}

/* A given is the reader's own. And on the way to a whole solution every carry is needed, so the
 * plainest way to one stays even if a harder step would find it too. */
static bool is_worth_keeping(const Prover *prover, const Link *link, Goal goal) {
    if (restates_given(prover->ladder.board, link->use))
        return true;
    bool whole = states_relation(link->use);
    for (size_t i = 0; i < prover->ladder.board->puzzle.unknown_count; i++)
        whole &= is_single(goal[i]);
    return whole;
}

void trim(Prover *prover, const Knowledge *start, Goal goal, Chain *chain) {
    size_t size = knowledge_size(prover), width = prover->ladder.board->variable_count;
    ArenaMark mark = arena_mark(prover->arena);
    Knowledge *before = arena_alloc(prover->arena, (chain->count + 1) * size);
    if (!before)
        return;
    memcpy(before, start, size);
    for (size_t i = 0; i < chain->count; i++)
        follow(prover, memcpy(before + (i + 1) * width, before + i * width, size),
               &chain->links[i]);
    for (size_t i = chain->count; i--;) {
        Link *link = &chain->links[i];
        size_t later = chain->count - i - 1;
        if (goal && is_worth_keeping(prover, link, goal))
            continue;
        if (reaches(prover, before + i * width, link + 1, later, goal)) {
            memmove(link, link + 1, later * sizeof *link);
            chain->count--;
        }
    }
    arena_release(prover->arena, mark);
}

/* A chain in the making. */
typedef struct {
    Link links[LONGEST_CHAIN];
    size_t count;
    Knowledge known[MAX_VARIABLES];
} Draft;

static Outcome deduce(Prover *prover, Draft *draft, Goal goal, size_t longest) {
    while (draft->count < longest && !meets(prover, draft->known, goal)) {
        Link *link = &draft->links[draft->count];
        *link = (Link){0};
        Outcome outcome = climb(&prover->ladder, draft->known, &link->use);
        draft->count += outcome != OUTCOME_NOTHING;
        if (outcome != OUTCOME_PROGRESS)
            return outcome;
    }
    return OUTCOME_PROGRESS;
}

static Chain keep_chain(const Prover *prover, const Draft *draft, size_t count) {
    Link *links = arena_copy(prover->arena, draft->links, count * sizeof *links);
    return (Chain){links, links ? count : 0};
}

static bool advance(Prover *prover, Draft *draft, Goal goal, size_t depth);

/* Tries to refute the link's supposition: plainly within `longest` steps, or with a `longest` of 0
 * by supposing further. The drafts after `draft` are free. */
static bool refute(Prover *prover, Draft *draft, Link *link, size_t depth, size_t longest) {
    Draft *inner = draft + 1;
    inner->count = 0;
    memcpy(inner->known, draft->known, knowledge_size(prover));
    narrow(prover->ladder.board, inner->known, link->variable, link->value);
    if (longest ? deduce(prover, inner, NULL, longest) != OUTCOME_CONTRADICTION
                : !advance(prover, inner, NULL, depth + 1))
        return false;
    link->refutation = keep_chain(prover, inner, inner->count);
    return link->refutation.count > 0;
}

/* Inside a supposition that is known to be false, every value is. */
static DigitSet false_values(const Prover *prover, const Draft *draft, int variable, size_t depth) {
    DigitSet possible = draft->known[variable].possible;
    return is_single(possible) ? 0 : depth ? possible : possible & ~prover->in_solutions[variable];
}

/* The open variables with the fewest values, which have a false one. */
static size_t shortlist(const Prover *prover, const Draft *draft, size_t depth, int *variables) {
    size_t count = 0;
    for (int variable = 0; (size_t)variable < prover->ladder.board->variable_count; variable++) {
        if (!false_values(prover, draft, variable, depth))
            continue;
        size_t at = count < VARIABLES_TO_TRY ? count++ : count;
        unsigned size = bit_count(draft->known[variable].possible);
        for (; at && size < bit_count(draft->known[variables[at - 1]].possible); at--)
            variables[at] = variables[at - 1];
        variables[at] = variable;
    }
    return count;
}

/* Picks the case that ends soonest, counted as if every other value took as long. Failing that, it
 * goes deeper on the case that got furthest. */
static bool suppose(Prover *prover, Draft *draft, size_t depth, Link *best) {
    int variables[VARIABLES_TO_TRY + 1];
    size_t count = shortlist(prover, draft, depth, variables), least_cost = SIZE_MAX, most_gain = 0;
    Link deeper = {.variable = NOBODY};
    for (size_t i = 0; i < count; i++) {
        size_t others = bit_count(draft->known[variables[i]].possible) - 1;
        for (DigitSet left = false_values(prover, draft, variables[i], depth);
             left && least_cost / others > 3; left &= left - 1) {
            Link link = {.variable = variables[i], .value = left & (0 - left)};
            size_t longest = least_cost / others - 3;
            if (refute(prover, draft, &link, depth,
                       longest < LONGEST_PLAIN_REFUTATION ? longest : LONGEST_PLAIN_REFUTATION)) {
                least_cost = (link.refutation.count + 2) * others;
                *best = link;
            } else if ((draft[1].count + 1) * 64 / others > most_gain) {
                most_gain = (draft[1].count + 1) * 64 / others;
                deeper = link;
            }
        }
    }
    if (least_cost == SIZE_MAX) {
        *best = deeper;
        if (deeper.variable == NOBODY || depth + 1 >= DEEPEST ||
            !refute(prover, draft, best, depth, 0))
            return false;
    }
    Knowledge *supposed = memcpy(draft[1].known, draft->known, knowledge_size(prover));
    narrow(prover->ladder.board, supposed, best->variable, best->value);
    trim(prover, supposed, NULL, &best->refutation);
    return true;
}

static bool advance(Prover *prover, Draft *draft, Goal goal, size_t depth) {
    while (deduce(prover, draft, goal, LONGEST_CHAIN) != OUTCOME_CONTRADICTION) {
        if (meets(prover, draft->known, goal))
            return true;
        Link *link = &draft->links[draft->count];
        if (draft->count == LONGEST_CHAIN || prover->ladder.effort > prover->effort_limit ||
            prover->ladder.scratch.failed || !suppose(prover, draft, depth, link))
            return false;
        narrow(prover->ladder.board, draft->known, link->variable, ~link->value);
        draft->count++;
    }
    return !goal;
}

bool prove(Prover *prover, const Knowledge *start, Goal goal, bool exhaustive, Chain *chain) {
    *chain = (Chain){0};
    Draft *draft = ARENA_NEW(prover->arena, Draft, DEEPEST + 1);
    if (!draft)
        return false;
    draft->count = 0;
    memcpy(draft->known, start, knowledge_size(prover));
    bool proven =
        deduce(prover, draft, exhaustive ? NULL : goal, LONGEST_CHAIN) == OUTCOME_CONTRADICTION;
    size_t plain_count = draft->count;
    proven = proven || advance(prover, draft, goal, 0);
    *chain = keep_chain(prover, draft, proven ? draft->count : plain_count);
    return proven;
}
