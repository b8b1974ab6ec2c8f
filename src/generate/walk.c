#include "generate/walk.h"

#include "base/error.h"

enum { EFFORT_BETWEEN_REPORTS = 1 << 20, EFFORT_OF_SOLVING = 256 };

/* What the words placed so far come to. */
typedef struct {
    uint64_t letter_set, nonzero_set;
    uint32_t head_length; /* UINT32_MAX while it sets no bound */
    uint32_t longest;     /* of the others */
    uint64_t value_left;  /* the head's value, less the others'; it may wrap below 0 */
    /* A product's left side has more digits than the first, and its right at most the second. */
    uint32_t left_length, right_length;
    uint8_t right_count;
    bool may_vanish;
    bool has_head;
    bool lacks_weights; /* of a word that is too long */
} Partial;

static void add_weights(Walk *walk, const Word *word, int sign) {
    const Space *space = walk->checker.space;
    const uint32_t *letters = letters_of(space->list, word);
    int64_t base = space->rules->base, place = sign;
    if (word->length <= walk->longest_with_weights)
        for (size_t i = word->length; i--; place *= base)
            walk->candidate.weights[letters[i]] += place;
}

/* Whether both sides of a product can be 0, which frees the other words of any length. */
static bool may_vanish(const Space *space, const Word *word) {
    return space->rules->leading_zeros || (!zero_rule_binds(space->rules, word->length) &&
                                           (space->rules->repeats || space->recipe.repeat_words));
}

/* Once the right side is there, its length bounds each further word on the left. */
static void place_factor(const Walk *walk, Partial *partial, const Position *position,
                         const Word *word) {
    const Shape *shape = walk->candidate.shape;
    if (position->place < shape->left_count) {
        partial->left_length += word->length - 1;
    } else {
        partial->right_length += word->length;
        partial->right_count++;
        partial->may_vanish |= may_vanish(walk->checker.space, word);
    }
    if (!partial->may_vanish && shape->left_count + partial->right_count == shape->position_count)
        partial->head_length = partial->right_length > partial->left_length
                                   ? partial->right_length - partial->left_length
                                   : 0;
}

static Partial place_word(Walk *walk, Partial partial, const Position *position, uint32_t number) {
    const Space *space = walk->checker.space;
    const Word *word = word_at(space->list, number);
    walk->candidate.words[position->place] = number;
    add_weights(walk, word, position->is_head ? -1 : 1);
    partial.letter_set |= word->letter_set;
    partial.nonzero_set |= (uint64_t)zero_rule_binds(space->rules, word->length)
                           << letters_of(space->list, word)[0] % LETTER_BITS;
    partial.value_left += position->is_head ? word->value : 0 - word->value;
    partial.has_head |= position->is_head;
    partial.lacks_weights |= word->length > walk->longest_with_weights;
    if (position->is_head && !space->rules->leading_zeros)
        partial.head_length = word->length;
    if (space->recipe.kind == CRYPTA_PRODUCT)
        place_factor(walk, &partial, position, word);
    else if (!position->is_head && word->length > partial.longest)
        partial.longest = word->length;
    return partial;
}

static void remove_word(Walk *walk, const Position *position, uint32_t number) {
    add_weights(walk, word_at(walk->checker.space->list, number), position->is_head ? 1 : -1);
}

static inline bool fits(const Space *space, const Partial *partial, const Choice *choice) {
    return (bit_count(partial->letter_set | choice->letter_set) <= space->most_letters) &
           (choice->length <= partial->head_length);
}

static bool is_hopeless(const Space *space, const Partial *partial) {
    return partial->longest > partial->head_length ||
           (space->recipe.doubly_true && partial->has_head && partial->value_left >> 63);
}

/* The least length that a sum's last word must have for the addends to reach the head. */
static uint32_t shortest_last_word(const Space *space, const Shape *shape, const Partial *partial) {
    uint32_t needed = partial->head_length;
    for (uint32_t carry = (uint32_t)shape->position_count - 2; carry && needed;
         carry /= space->rules->base)
        needed--;
    return partial->longest >= needed || partial->head_length == UINT32_MAX || !partial->has_head
               ? 0
               : needed;
}

static bool product_may_hold(Walk *walk) {
    const Space *space = walk->checker.space;
    const Shape *shape = walk->candidate.shape;
    ArenaMark mark = arena_mark(&walk->memory);
    Integer values[2] = {integer_of(1), integer_of(1)};
    size_t fewest[2] = {1, 1}, most[2] = {0, 0}; /* digits in each side's value */
    bool may_be_zero = false;
    for (size_t place = 0; place < shape->position_count; place++) {
        const Word *word = word_at(space->list, walk->candidate.words[place]);
        size_t side = place >= shape->left_count;
        fewest[side] += word->length - 1;
        most[side] += word->length;
        may_be_zero |= side && may_vanish(space, word);
        if (space->recipe.doubly_true)
            values[side] =
                integer_multiply(&walk->memory, values[side], integer_of((int64_t)word->value));
    }
    bool equal = !integer_compare(values[0], values[1]);
    arena_release(&walk->memory, mark);
    return equal && (may_be_zero || (fewest[0] <= most[1] && fewest[1] <= most[0]));
}

static size_t occurrences(const uint32_t *words, size_t count, uint32_t word) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += words[i] == word;
    return found;
}

/* Whether the recipe also allows the equation with its sides swapped, and that one is kept: the
 * one with more words on the left, or with more of the earliest word in which the sides differ. */
static bool is_mirror_image(const Space *space, const Candidate *candidate) {
    const crypta_recipe *recipe = &space->recipe;
    size_t left_count = candidate->shape->left_count,
           right_count = candidate->shape->position_count - left_count;
    const uint32_t *left = candidate->words, *right = left + left_count;
    if (right_count < recipe->terms[0] || right_count > recipe->terms[1] ||
        left_count < recipe->right_terms[0] || left_count > recipe->right_terms[1] ||
        space->total != NO_WORD)
        return false;
    for (size_t i = 0; i < recipe->with_count; i++)
        if (occurrences(right, right_count, space->with[i]) <
            occurrences(space->with, recipe->with_count, space->with[i]))
            return false;
    uint32_t earliest = NO_WORD;
    for (const uint32_t *word = left; word < right + right_count; word++)
        if (*word < earliest &&
            occurrences(left, left_count, *word) != occurrences(right, right_count, *word))
            earliest = *word;
    if (left_count != right_count)
        return left_count < right_count;
    return occurrences(left, left_count, earliest) < occurrences(right, right_count, earliest);
}

static void spend(Walk *walk, uint64_t effort) {
    walk->effort += effort;
    if (walk->memory.failed)
        fail_no_memory(&walk->checker.error);
    if (walk->effort >= EFFORT_BETWEEN_REPORTS || walk->checker.error.status) {
        walk->effort = 0;
        walk->stopped |= !checker_report(&walk->checker, walk->sink);
    }
}

/* A partial counts the message's letters from the start, to prune by them. */
static bool has_all_letters(const Walk *walk, const Partial *partial) {
    const Candidate *candidate = &walk->candidate;
    uint64_t letters = 0;
    for (size_t place = 0; place < candidate->shape->position_count; place++)
        letters |= word_at(walk->checker.space->list, candidate->words[place])->letter_set;
    return letters == partial->letter_set;
}

static void consider(Walk *walk, const Partial *partial) {
    Checker *checker = &walk->checker;
    const Space *space = checker->space;
    Candidate *candidate = &walk->candidate;
    bool counted = alphabet_size(space->list) <= LETTER_BITS;
    if ((space->recipe.all_digits && counted &&
         bit_count(partial->letter_set) < bit_count(space->rules->digits)) ||
        !(partial->has_head ? !space->recipe.doubly_true || !partial->value_left
                            : product_may_hold(walk)) ||
        is_mirror_image(space, candidate) ||
        (space->message.count && !has_all_letters(walk, partial)))
        return;
    candidate->has_weights = !partial->lacks_weights;
    candidate->letter_set = partial->letter_set;
    candidate->nonzero_set = partial->nonzero_set;
    size_t printed = checker->output.text.size;
    bool wanted = check_candidate(checker, candidate);
    if (wanted && walk->taking == TAKE_OTHERS && !walk->cell_has_puzzle)
        checker->output.text.size = printed;
    else
        checker->findings.totals.puzzles += wanted;
    walk->cell_has_puzzle |= wanted;
    spend(walk, wanted && checker->request->limit ? EFFORT_BETWEEN_REPORTS : EFFORT_OF_SOLVING);
}

static bool is_over(const Walk *walk) {
    return walk->stopped || (walk->taking == TAKE_FIRST && walk->cell_has_puzzle);
}

/* Whether an open position before `index` has the word; or, for an open head, whether the word is
 * one that the recipe includes, and so heads another shape. */
static bool is_taken(const Walk *walk, size_t index, uint32_t word) {
    const Space *space = walk->checker.space;
    const Shape *shape = walk->candidate.shape;
    if (space->recipe.repeat_words)
        return shape->positions[index].is_head && space->recipe.kind == CRYPTA_DIFFERENCE &&
               occurrences(space->with, space->recipe.with_count, word);
    bool taken = false;
    for (size_t i = shape->fixed_count; i < index; i++)
        taken |= walk->candidate.words[shape->positions[i].place] == word;
    return taken;
}

static void fill_from(Walk *walk, size_t index, const Partial *partial, Choices all,
                      const Choice *previous);

/* Narrows the words for the positions after `index`, once the cell is fixed. */
static void fill_rest(Walk *walk, size_t index, const Partial *partial, Choices all,
                      const Choice *chosen) {
    const Space *space = walk->checker.space;
    const Shape *shape = walk->candidate.shape;
    if (index + 1 == shape->position_count || index == shape->fixed_count) {
        fill_from(walk, index + 1, partial, all, chosen);
        return;
    }
    if (!walk->lists[index] &&
        !(walk->lists[index] = ARENA_NEW(&walk->memory, Choice, space->pool_size + 1))) {
        spend(walk, 0);
        return;
    }
    bool starts_over = false;
    for (size_t later = index + 1; later < shape->position_count; later++)
        starts_over |= !shape->positions[later].follows;
    Choice *kept = walk->lists[index];
    const Choice *previous = nullptr, *first = starts_over ? all.first : chosen;
    for (const Choice *choice = first; choice < all.end; choice++) {
        previous = choice == chosen ? kept : previous;
        *kept = *choice;
        kept += fits(space, partial, choice) | (choice == chosen);
    }
    spend(walk, (uint64_t)(all.end - first));
    fill_from(walk, index + 1, partial, (Choices){walk->lists[index], kept}, previous);
}

static void fill_from(Walk *walk, size_t index, const Partial *partial, Choices all,
                      const Choice *previous) {
    const Space *space = walk->checker.space;
    const Shape *shape = walk->candidate.shape;
    if (index == shape->position_count) {
        consider(walk, partial);
        return;
    }
    const Position *position = &shape->positions[index];
    size_t open = index - shape->fixed_count;
    Choices run = open < 2 ? walk->runs[open] : all;
    if (position->follows && run.first < previous + !space->recipe.repeat_words)
        run.first = previous + !space->recipe.repeat_words;
    bool is_last = index + 1 == shape->position_count;
    uint32_t shortest = is_last ? shortest_last_word(space, shape, partial) : 0;

    for (const Choice *choice = run.first; choice < run.end && !is_over(walk); choice++) {
        if (choice->length < shortest || !fits(space, partial, choice) ||
            is_taken(walk, index, choice->word))
            continue;
        Partial longer = place_word(walk, *partial, position, choice->word);
        if (!is_hopeless(space, &longer) &&
            !(is_last && position->is_head && shortest_last_word(space, shape, &longer)))
            fill_rest(walk, index, &longer, all, choice);
        remove_word(walk, position, choice->word);
    }
}

/* Goes through `count` cells from `cell` on, as far as they share their first word, and returns
 * how many that is. */
static uint64_t walk_cells(Walk *walk, const Partial *fixed, uint64_t cell, uint64_t count) {
    const Space *space = walk->checker.space;
    const Shape *shape = walk->candidate.shape;
    const Choice *pool = space->pool;
    uint64_t size = space->pool_size;
    if (shape->position_count - shape->fixed_count >= 2) {
        count = count < size - cell % size ? count : size - cell % size;
        walk->runs[0] = (Choices){pool + cell / size, pool + cell / size + 1};
        walk->runs[1] = (Choices){pool + cell % size, pool + cell % size + count};
    } else if (shape->position_count > shape->fixed_count) {
        walk->runs[0] = (Choices){pool + cell, pool + cell + count};
    }
    walk->cell_has_puzzle = false;
    fill_from(walk, shape->fixed_count, fixed, (Choices){pool, pool + size}, pool);
    return count;
}

void walk_part(Walk *walk, const Shape *shape, uint64_t part) {
    const Space *space = walk->checker.space;
    Partial fixed = {.letter_set = space->fixed_letters, .head_length = UINT32_MAX};
    walk->candidate.shape = shape;
    memset(walk->candidate.weights, 0, sizeof walk->candidate.weights);
    for (size_t i = 0; i < shape->fixed_count; i++)
        fixed = place_word(walk, fixed, &shape->positions[i], shape->positions[i].word);
    if (is_hopeless(space, &fixed) || bit_count(fixed.letter_set) > space->most_letters)
        return;
    uint64_t cell = part * shape->cells_in_part, end = cell + shape->cells_in_part;
    end = end < shape->cell_count ? end : shape->cell_count;
    while (cell < end && !walk->stopped)
        cell += space->recipe.shuffled
                    ? walk_cells(walk, &fixed,
                                 shuffled_number(cell, shape->cell_count, space->recipe.seed), 1)
                    : walk_cells(walk, &fixed, cell, end - cell);
}
