#include "generate/recipe.h"

#include "base/error.h"
#include "draw/line.h"
#include "explain/grade.h"
#include "generate/calculations.h"
#include "generate/keys.h"

static bool settle_terms(unsigned range[2], unsigned usual, crypta_error *error) {
    if (!range[0] && !range[1])
        range[0] = range[1] = usual;
    return (range[0] && range[0] <= range[1] && range[1] <= CRYPTA_MAX_TERMS) ||
           FAIL(error, CRYPTA_PAST_LIMIT, "a side has from 1 to %d terms", CRYPTA_MAX_TERMS);
}

/* Fails if an option is there that does not go with `what`. */
static bool check_absent(bool is_there, const char *option, const char *what,
                         const crypta_rules *rules, crypta_error *error) {
    return !is_there || FAIL(error, CRYPTA_BAD_INPUT, "%s does not go with %s",
                             option_name(rules, option), what);
}

static bool settle_for_words(crypta_recipe *recipe, const crypta_rules *rules,
                             crypta_error *error) {
    const char *words = "puzzles from words";
    if (recipe->kind > CRYPTA_LONG_MULTIPLICATION)
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "of the drawn kinds, only a long multiplication is made from words");
    if (!check_present(recipe->with || !recipe->with_count, "the list of words to include",
                       error) ||
        !check_absent(recipe->skeleton, "a skeleton", words, rules, error) ||
        !check_absent(recipe->key, "a key", words, rules, error) ||
        !check_absent(recipe->size[0] || recipe->size[1], "a size", words, rules, error) ||
        !settle_terms(recipe->terms, 2, error) || !settle_terms(recipe->right_terms, 1, error))
        return false;
    if (recipe->lengths[0] > recipe->lengths[1])
        return FAIL(error, CRYPTA_BAD_INPUT, "a range of lengths starts with the least");
    if (is_drawn_kind(recipe->kind) && (recipe->terms[0] != 2 || recipe->terms[1] != 2))
        return FAIL(error, CRYPTA_BAD_INPUT, "a long multiplication has two factors");
    if (recipe->right_terms[1] > 1 && (recipe->kind != CRYPTA_PRODUCT || recipe->total))
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "only a product with no fixed total has several right terms");
    return recipe->with_count <= recipe->terms[1] ||
           FAIL(error, CRYPTA_BAD_INPUT,
                "the left side has too few terms to include all the given words");
}

static bool check_skeleton(const crypta_recipe *recipe, const crypta_request *request,
                           const crypta_rules *rules, crypta_error *error) {
    const char *skeleton = "a skeleton, which has no letters";
    return check_absent(recipe->key, "a key", skeleton, rules, error) &&
           check_absent(recipe->message, "a message", skeleton, rules, error) &&
           check_absent(recipe->clues, "clues", skeleton, rules, error) &&
           check_absent(request->rules.given_count, "the given", skeleton, rules, error) &&
           check_absent(rules->digits_are_letters, "digits as letters", skeleton, rules, error) &&
           (rules->base <= 10 ||
            FAIL(error, CRYPTA_BAD_INPUT, "a skeleton shows digits, so its base is at most 10"));
}

static bool settle_for_calculations(crypta_recipe *recipe, const crypta_request *request,
                                    const crypta_rules *rules, crypta_error *error) {
    if (recipe->total || recipe->with_count || recipe->terms[1] || recipe->right_terms[1] ||
        recipe->lengths[1] || recipe->repeat_words || recipe->doubly_true)
        return FAIL(error, CRYPTA_BAD_INPUT, "the options that choose words need a word list");
    if (!request->limit)
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "puzzles from random calculations never run out, so they need %s",
                    option_name(rules, "a limit"));
    return settle_size(recipe, rules->base, error) &&
           (recipe->skeleton ? check_skeleton(recipe, request, rules, error)
                             : check_key(recipe, rules, error));
}

bool settle_recipe(crypta_recipe *recipe, bool has_words, const crypta_request *request,
                   const crypta_rules *rules, crypta_error *error) {
    const unsigned *grades = recipe->difficulty;
    if (!check_choice(recipe->kind, CRYPTA_GRID, "kind", error) ||
        !check_present(has_words || is_drawn_kind(recipe->kind), "the word list", error) ||
        !check_digits_in_base(rules, error) ||
        !check_absent(recipe->clues && rules->digits_are_letters, "digits as letters", "clues",
                      rules, error))
        return false;
    if (request->rules.blank_count)
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "generated puzzles have no blanks but those of a skeleton");
    if (grades[0] > grades[1] || grades[1] > HARDEST)
        return FAIL(error, CRYPTA_BAD_INPUT, "the difficulty is a range within 1 to 5");
    if (recipe->clues > CRYPTA_MAX_CLUES)
        return FAIL(error, CRYPTA_PAST_LIMIT, "a puzzle has at most %d clues", CRYPTA_MAX_CLUES);
    if (is_drawn_kind(recipe->kind) && rules->base > NAMED_DIGITS)
        return FAIL(error, CRYPTA_PAST_LIMIT, "the drawn kinds take a base of at most %d",
                    NAMED_DIGITS);
    recipe->difficulty[0] += grades[1] && !grades[0];
    return has_words ? settle_for_words(recipe, rules, error)
                     : settle_for_calculations(recipe, request, rules, error);
}
