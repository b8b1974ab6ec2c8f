#include "generate/space.h"

#include "base/error.h"
#include "base/random.h"
#include "generate/recipe.h"

static bool is_fixed_word(const Space *space, size_t with_count, uint32_t word) {
    bool found = word == space->total;
    for (size_t i = 0; i < with_count; i++)
        found |= space->with[i] == word;
    return found;
}

static bool add_fixed_words(Space *space, WordList *list, crypta_error *error) {
    const crypta_recipe *recipe = &space->recipe;
    if (recipe->total && !find_or_add_word(list, recipe->total, &space->total, error))
        return false;
    for (size_t i = 0; i < recipe->with_count; i++) {
        if (!find_or_add_word(list, recipe->with[i], &space->with[i], error))
            return false;
        if (!recipe->repeat_words && is_fixed_word(space, i, space->with[i]))
            return FAIL(error, CRYPTA_BAD_INPUT, "\"%s\" stands twice, which needs %s",
                        recipe->with[i], option_name(space->rules, "repeated words"));
    }
    return true;
}

static bool check_values(const Space *space, crypta_error *error) {
    for (uint32_t i = 0; space->recipe.doubly_true && i < word_count(space->list); i++) {
        const Word *word = word_at(space->list, i);
        bool wanted = may_be_chosen(word) || is_fixed_word(space, space->recipe.with_count, i);
        if (!wanted || (word->value != NO_VALUE && !word->conflict_line))
            continue;
        error_set(
            error, CRYPTA_BAD_INPUT, "%s",
            word->conflict_line ? "this word already has another value"
            : word->line
                ? "a doubly true puzzle needs a value after each word, as in: SEVEN 7"
                : "a doubly true puzzle needs its fixed words in the list, with their values");
        error->line = word->conflict_line ? word->conflict_line : word->line;
        return false;
    }
    return true;
}

static void find_fixed_letters(Space *space) {
    const WordList *list = space->list;
    space->fixed_letters = space->total == NO_WORD ? 0 : word_at(list, space->total)->letter_set;
    for (size_t i = 0; i < space->recipe.with_count; i++)
        space->fixed_letters |= word_at(list, space->with[i])->letter_set;
    for (const Unknown *letter = space->message.letters;
         letter < space->message.letters + space->message.count; letter++) {
        size_t number = 0;
        while (number < alphabet_size(list) &&
               !is_among_letters(letter_at(list, number), 1, letter))
            number++;
        space->fixed_letters |= (uint64_t)1 << number % LETTER_BITS;
        space->lacking_letter = number < alphabet_size(list) ? space->lacking_letter : letter;
    }
}

static void fill_pool(Space *space, Arena *arena) {
    const crypta_recipe *recipe = &space->recipe;
    size_t count = space->lacking_letter ? 0 : word_count(space->list),
           longest = recipe->lengths[1] ? recipe->lengths[1] : SIZE_MAX;
    if (space->total != NO_WORD && recipe->kind == CRYPTA_SUM && !space->rules->leading_zeros &&
        word_at(space->list, space->total)->length < longest)
        longest = word_at(space->list, space->total)->length;
    space->pool = ARENA_NEW(arena, Choice, count);
    for (size_t i = 0; space->pool && i < count; i++) {
        uint32_t number =
            (uint32_t)(recipe->shuffled ? shuffled_number(i, count, recipe->seed) : i);
        const Word *word = word_at(space->list, number);

        if (may_be_chosen(word) &&
            bit_count(space->fixed_letters | word->letter_set) <= space->most_letters &&
            word->length >= recipe->lengths[0] && word->length <= longest &&
            (recipe->repeat_words || !is_fixed_word(space, recipe->with_count, number)))
            space->pool[space->pool_size++] = (Choice){word->letter_set, number, word->length};
    }
}

static void add_positions(Shape *shape, uint32_t word, size_t place, size_t count, bool is_head) {
    for (size_t i = 0; i < count; i++)
        shape->positions[shape->position_count++] =
            (Position){word, (uint8_t)(place + i), is_head, i > 0};
}

/* `minuend` is the index of the included word that heads a difference; past them if none does. */
static void arrange(const Space *space, Shape *shape, size_t right_count, size_t minuend) {
    const crypta_recipe *recipe = &space->recipe;
    bool difference = recipe->kind == CRYPTA_DIFFERENCE, sum = recipe->kind == CRYPTA_SUM;
    size_t place = difference, left_count = shape->left_count;
    for (size_t i = 0; i < recipe->with_count; i++)
        add_positions(shape, space->with[i], i == minuend ? 0 : place++, 1, i == minuend);
    add_positions(shape, space->total, left_count, space->total != NO_WORD, sum);
    shape->fixed_count = shape->position_count;
    add_positions(shape, NO_WORD, 0, difference && minuend == recipe->with_count, true);
    add_positions(shape, NO_WORD, left_count, space->total == NO_WORD ? right_count : 0, sum);
    add_positions(shape, NO_WORD, place, left_count - place, false);
}

/* A part should take milliseconds, as far as its size can be told from the pool's. */
static void cut_into_parts(Space *space, Shape *shape) {
    enum { CANDIDATES_IN_A_PART = 1 << 14, SHUFFLED_CELLS = 32, FEWEST_PARTS = 256 };
    uint64_t size = space->pool_size, cells = CANDIDATES_IN_A_PART;
    size_t open = shape->position_count - shape->fixed_count;
    shape->cell_count = (open > 0 ? size : 1) * (open > 1 ? size : 1);
    for (size_t i = 2; i < open; i++)
        cells /= size / 16 + 1;
    if (cells > shape->cell_count / FEWEST_PARTS)
        cells = shape->cell_count / FEWEST_PARTS;
    if (space->recipe.shuffled && cells > SHUFFLED_CELLS)
        cells = SHUFFLED_CELLS;
    shape->cells_in_part = cells + !cells;
    shape->first_part = space->part_count;
    space->part_count += (shape->cell_count + shape->cells_in_part - 1) / shape->cells_in_part;
}

static void add_shapes(Space *space, size_t left_count, size_t right_count) {
    const crypta_recipe *recipe = &space->recipe;
    bool difference = recipe->kind == CRYPTA_DIFFERENCE;
    for (size_t minuend = difference ? 0 : recipe->with_count; minuend <= recipe->with_count;
         minuend++) {
        bool is_open = minuend == recipe->with_count, repeated = false;
        for (size_t i = 0; !is_open && i < minuend; i++)
            repeated |= space->with[i] == space->with[minuend];
        if (repeated || recipe->with_count + (difference && is_open) > left_count)
            continue;
        Shape *shape = &space->shapes[space->shape_count++];
        shape->left_count = left_count;
        shape->position_count = 0;
        arrange(space, shape, right_count, minuend);
        cut_into_parts(space, shape);
    }
}

static bool lay_out_words(Space *space, WordList *list, Arena *arena, crypta_error *error) {
    const crypta_recipe *recipe = &space->recipe;
    space->recipe.kind = space->is_drawn ? CRYPTA_PRODUCT : recipe->kind;
    if (!add_fixed_words(space, list, error) || !check_values(space, error))
        return false;
    find_fixed_letters(space);
    const unsigned *left = space->recipe.terms, *right = space->recipe.right_terms;
    fill_pool(space, arena);
    size_t variants =
        recipe->kind == CRYPTA_DIFFERENCE ? recipe->with_count + 1 : right[1] - right[0] + 1;
    space->shapes = ARENA_NEW(arena, Shape, (left[1] - left[0] + 1) * variants);
    if (arena->failed)
        return fail_no_memory(error);
    for (size_t left_count = left[0]; left_count <= left[1]; left_count++)
        for (size_t right_count = right[0]; right_count <= right[1]; right_count++)
            add_shapes(space, left_count, right_count);
    return true;
}

bool space_build(Space *space, WordList *list, const crypta_recipe *recipe,
                 const crypta_request *request, const crypta_rules *rules, Arena *arena,
                 crypta_error *error) {
    *space = (Space){.list = list, .recipe = *recipe, .rules = rules, .total = NO_WORD};
    space->most_letters = rules->repeats ? LETTER_BITS : bit_count(rules->digits);
    space->is_drawn = is_drawn_kind(recipe->kind);
    space->is_sample = request->limit && (recipe->shuffled || !list);
    return settle_recipe(&space->recipe, list != nullptr, request, rules, error) &&
           read_message(&space->message, recipe->message, rules, error) &&
           (!list || lay_out_words(space, list, arena, error));
}
