#include "explain/proof.h"

#include "explain/hashes.h"
#include "explain/options.h"
#include "explain/splits.h"
#include "explain/wording.h"

#include <assert.h>

enum {
    LONGEST_RUN = 400,
    MOST_TURNS = 80,
    WIDEST = 2,
    MEMORY_SIZE = 1 << 13,
    FEWEST_WORDS_OF_A_STEP = 4,
    FEWEST_WORDS_OF_A_CASE = 8
};

static const Proof no_proof = {.length = NO_PROOF};

/* The search comes to the same notes by many ways. */
struct Remembered {
    uint64_t key;
    Proof proof;
    size_t most_length;
};

/* Where the steps that need no choice lead. It lives in the ladder's scratch. */
typedef struct {
    Prover *prover;
    const Notes *start;
    Goal goal;
    unsigned turns; /* the choices before it */
    bool is_eager;  /* it takes every step that tells anything */
    /* With 0, it takes the option that looks best. Otherwise it measures each with a breadth of 0,
     * and goes into this many of the shortest. */
    unsigned breadth;
    Notes *notes;
    Link *links;
    size_t count;
} Run;

static Outcome deduce(Run *run) {
    Ladder *ladder = &run->prover->ladder;
    Outcome outcome = OUTCOME_PROGRESS;
    Yield last = run->is_eager   ? NARROWS_ONE
                 : !run->breadth ? DECIDES
                 : run->goal     ? SETTLES
                                 : IS_ROUTINE;
    run->notes = copy_notes(run->start, &ladder->scratch);
    run->links = ARENA_NEW(&ladder->scratch, Link, LONGEST_RUN + 1);
    if (!run->notes || !run->links)
        return OUTCOME_NOTHING;
    while (outcome == OUTCOME_PROGRESS && run->count < LONGEST_RUN &&
           !meets(ladder->board, run->notes, run->goal)) {
        Link *link = &run->links[run->count];
        *link = (Link){};
        outcome = climb(ladder, run->notes, last, &link->use);
        run->count += outcome != OUTCOME_NOTHING;
    }
    return outcome;
}

/* The run's steps, as far as they are needed, then any split, and then the rest. The length of
 * `rest` includes the split's. */
static Proof join(const Run *run, const Link *split, Proof rest, size_t most_length) {
    Prover *prover = run->prover;
    size_t total = run->count + (split != nullptr) + rest.chain.count;
    ArenaMark mark = arena_mark(prover->arena);
    Link *links = ARENA_NEW(prover->arena, Link, total);
    if (!links)
        return no_proof;
    memcpy(links, run->links, run->count * sizeof *links);
    if (split)
        links[run->count] = *split;
    for (size_t i = 0; i < rest.chain.count; i++)
        links[total - rest.chain.count + i] = rest.chain.links[i];
    Chain chain = {links, trim(&prover->ladder, run->start, run->goal, links, run->count, total)};
    bool is_whole = chain.count == total;
    size_t length = length_of(&prover->ladder, run->start,
                              is_whole ? (Chain){links, run->count} : chain, prover->text);
    assert(length != NO_PROOF || prover->ladder.scratch.failed || prover->arena->failed);
    if (length != NO_PROOF && (length += is_whole ? rest.length : 0) <= most_length)
        return (Proof){chain, length};
    arena_release(prover->arena, mark);
    return no_proof;
}

static Proof finish(Run *run, size_t most_length);

/* The notes are null if memory ran out. */
static Proof go_on(const Run *run, const Notes *notes, Goal goal, bool is_eager,
                   size_t most_length) {
    Run next = {run->prover,
                notes,
                goal,
                run->turns + 1,
                is_eager || !run->prover->text,
                .breadth = run->breadth};
    return notes ? finish(&next, most_length) : no_proof;
}

static size_t take_words(Buffer *text) {
    size_t words = count_words(text->data, text->size);
    text->size = 0;
    return words;
}

static size_t length_around_cases(const Run *run, const Link *split) {
    Move voice = {run->prover->ladder.board, run->notes, .text = run->prover->text};
    if (!voice.text)
        return bit_count(split->refuted);
    voice.text->size = 0;
    say_supposition(&voice, split->unknown, only_digit(lowest_bit(split->refuted)));
    size_t words = bit_count(split->refuted) * take_words(voice.text);
    say_split(&voice, split->unknown);
    words += take_words(voice.text);
    say_end_of_split(&voice, split->unknown, split->kept);
    return words + take_words(voice.text);
}

/* The cases and what follows them, if that takes at most `room`. */
static Proof prove_cases(const Run *run, Link *split, size_t room) {
    Ladder *ladder = &run->prover->ladder;
    size_t shortest = run->prover->text ? FEWEST_WORDS_OF_A_CASE : 1,
           length = length_around_cases(run, split),
           reserved = bit_count(split->refuted) * shortest;
    Chain *each = ARENA_NEW(run->prover->arena, Chain, bit_count(split->refuted));
    if (!(split->cases = each) || length + reserved > room)
        return no_proof;
    for (DigitSet left = split->refuted; left; left &= left - 1) {
        const Notes *notes = suppose(ladder, run->notes, split->unknown, left & (0 - left));
        reserved -= shortest;
        Proof proof = go_on(run, notes, nullptr, false, room - length - reserved);
        if (proof.length == NO_PROOF)
            return no_proof;
        *each++ = proof.chain;
        length += proof.length;
    }
    if (!run->goal)
        return (Proof){.length = length};
    rule_out(ladder->board, run->notes, split->unknown, split->refuted);
    Proof rest = go_on(run, run->notes, run->goal, false, room - length);
    return rest.length == NO_PROOF ? no_proof : (Proof){rest.chain, length + rest.length};
}

static Proof take_option(Run run, const Option *option, size_t most_length) {
    Ladder *ladder = &run.prover->ladder;
    size_t spent = option->has_step ? FEWEST_WORDS_OF_A_STEP : 0;
    if (spent > most_length || !(run.notes = copy_notes(run.notes, &ladder->scratch)))
        return no_proof;
    if (option->has_step) {
        run.links[run.count++] = (Link){.use = option->step};
        if (use_again(ladder, option->step, &(Move){.notes = run.notes}) == OUTCOME_CONTRADICTION)
            return join(&run, nullptr, (Proof){}, most_length);
    }
    Link split = {.unknown = option->unknown};
    if (option->unknown != NOBODY) {
        split.kept = run.goal ? run.goal[option->unknown] : 0;
        split.refuted = run.notes->of[option->unknown].possible & ~split.kept;
    }
    Proof rest = split.refuted
                     ? prove_cases(&run, &split, most_length - spent)
                     : go_on(&run, run.notes, run.goal, !option->has_step, most_length - spent);
    return rest.length == NO_PROOF
               ? no_proof
               : join(&run, split.refuted ? &split : nullptr, rest, most_length);
}

/* Returns the length that it finds, and keeps the proof if it is the best. */
static size_t try_option(Run run, const Option *option, size_t most_length, Proof *best) {
    Prover *prover = run.prover;
    Arena *scratch = &prover->ladder.scratch;
    if (prover->ladder.effort > prover->effort_limit || scratch->failed || prover->arena->failed)
        return NO_PROOF;
    ArenaMark mark = arena_mark(scratch);
    Proof proof = take_option(run, option, most_length);
    arena_release(scratch, mark);
    *best = proof.length < best->length ? proof : *best;
    return proof.length;
}

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

/* A first measure is rough, so an option that is somewhat too long by it keeps its chance. */
static void measure_options(Run run, Menu *menu, size_t most_length, Proof *best) {
    bool keeps_several = run.breadth > 1;
    run.breadth = 0;
    for (size_t i = 0; i < menu->count; i++) {
        Option option = menu->options[i];
        size_t bound = lesser(best->length, most_length + most_length / 4);
        option.guess = try_option(run, &option, bound + (keeps_several ? bound / 5 : 0), best);
        insert_option(menu->options, i, option);
    }
}

static Proof best_option(const Run *run, size_t most_length) {
    Ladder *ladder = &run->prover->ladder;
    Menu *menu = ARENA_NEW(&ladder->scratch, Menu, 1);
    Proof best = no_proof;
    if (!menu || run->start->depth >= DEEPEST || run->turns >= MOST_TURNS)
        return no_proof;
    Choice choice = run->is_eager ? (run->breadth ? SEVERAL_SPLITS : BEST_SPLIT)
                                  : (run->breadth ? SEVERAL_OPTIONS : BEST_OPTION);
    list_options(ladder, run->notes, run->goal, choice, menu);
    if (run->breadth)
        measure_options(*run, menu, most_length, &best);
    for (size_t i = 0;
         i < menu->count && (!i || (i < run->breadth && menu->options[i].guess != NO_PROOF)); i++)
        try_option(*run, &menu->options[i], lesser(best.length - 1, most_length), &best);
    return best.length <= most_length ? best : no_proof;
}

static Proof finish_afresh(Run *run, size_t most_length) {
    Ladder *ladder = &run->prover->ladder;
    ArenaMark mark = arena_mark(&ladder->scratch);
    Outcome outcome = deduce(run);
    Proof proof = no_proof;
    if (ladder->scratch.failed)
        return no_proof;
    if (outcome == OUTCOME_CONTRADICTION || meets(ladder->board, run->notes, run->goal))
        proof = join(run, nullptr, (Proof){}, NO_PROOF);
    else if (outcome == OUTCOME_NOTHING)
        proof = best_option(run, most_length);
    arena_release(&ladder->scratch, mark);
    return proof;
}

static Proof finish(Run *run, size_t most_length) {
    Prover *prover = run->prover;
    uint64_t key = hash_of_notes(prover->ladder.board, run->start) + 4 * (uint64_t)run->breadth +
                   (run->is_eager ? 2 : 0) + !run->goal;
    Remembered own = {}, *slot = prover->memory ? &prover->memory[key % MEMORY_SIZE] : &own;
    if (slot->key != key || (slot->proof.length == NO_PROOF && slot->most_length < most_length)) {
        Proof proof = finish_afresh(run, most_length);
        *slot = (Remembered){key, proof, most_length};
    }
    return slot->proof.length <= most_length ? slot->proof : no_proof;
}

Proof prove_plainly(Prover *prover, const Notes *start, Goal goal, size_t most_length) {
    return finish(&(Run){prover, start, goal, .is_eager = true}, most_length);
}

static bool is_routine(Chain chain) {
    for (size_t i = 0; i < chain.count; i++)
        if (chain.links[i].cases || rung_of(chain.links[i].use)->yield != IS_ROUTINE)
            return false;
    return true;
}

Proof prove_briefly(Prover *prover, const Notes *start, Goal goal, const Chain *known,
                    size_t most_length) {
    Buffer text = {};
    Proof best =
        known ? (Proof){*known, length_of(&prover->ladder, start, *known, &text)} : no_proof;
    bool may_be_shorter = !known || !is_routine(*known);
    prover->text = &text;
    prover->memory =
        may_be_shorter ? ARENA_ZEROED(prover->arena, Remembered, MEMORY_SIZE) : nullptr;
    for (unsigned breadth = 0; prover->memory && breadth <= WIDEST; breadth++) {
        Proof proof = finish(&(Run){prover, start, goal, .breadth = breadth},
                             lesser(best.length, most_length));
        best = proof.length < best.length ? proof : best;
    }
    prover->arena->failed |= text.failed;
    prover->text = nullptr;
    prover->memory = nullptr;
    crypta_buffer_free(&text);
    return best.length <= most_length ? best : no_proof;
}

Chain deduce_all(Prover *prover, const Notes *start) {
    ArenaMark mark = arena_mark(&prover->ladder.scratch);
    Run run = {prover, start, .is_eager = true};
    deduce(&run);
    const Link *links = arena_copy(prover->arena, run.links, run.count * sizeof *links);
    arena_release(&prover->ladder.scratch, mark);
    return (Chain){links, links ? run.count : 0};
}
