#include "generate/drawn.h"

#include "base/error.h"
#include "draw/line.h"
#include "generate/calculations.h"
#include "generate/keys.h"
#include "generate/skeleton.h"

/* Makes the trial from the calculation in the checker's text. */
static bool encode_trial(Checker *checker, const crypta_cipher *cipher) {
    crypta_error refusal;
    if (checker->text.failed)
        return fail_no_memory(&checker->error);
    return crypta_encode(checker->trial, checker->text.data, checker->text.size, cipher,
                         &checker->request->rules, &refusal) ||
           note_refusal(checker, &refusal);
}

bool offer_calculation(Checker *checker, uint64_t number) {
    enum { EFFORT_OF_DRAWING = 50 };
    const Space *space = checker->space;
    const crypta_recipe *recipe = &space->recipe;
    unsigned base = space->rules->base;
    /* On one sheet, a skeleton must not give away the puzzle in letters that has its seed. */
    Random random = {scramble(scramble(recipe->seed) + 2 * number + recipe->skeleton)};
    char key[KEY_SIZE] = SKELETON_KEY;
    crypta_cipher cipher = {recipe->key ? recipe->key : key,
                            recipe->key ? recipe->order : CRYPTA_ORDER_0_9, false};
    checker->findings.totals.candidates++;
    checker->findings.effort += EFFORT_OF_DRAWING;
    checker->text.size = 0;
    cipher.worked = draw_calculation(&checker->text, &random, recipe, base);
    key[base] = '\0';
    if (!recipe->skeleton && !recipe->key)
        draw_key(key, &random, &space->message, base);
    if (!encode_trial(checker, &cipher))
        return false;
    adopt_trial(checker);
    return (!recipe->skeleton || make_skeleton(checker, &random)) &&
           offer_puzzle(checker, &(Origin){});
}

/* The rows may have digits that the words lack, and those take other letters of the list. */
static bool find_key(char key[KEY_SIZE], const Checker *checker, const uint8_t *digits) {
    const Puzzle *puzzle = checker->puzzle;
    const WordList *list = checker->space->list;
    Unknown letters[CRYPTA_MAX_BASE] = {};
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        if (puzzle->unknowns[i].is_place)
            continue;
        if (letters[digits[i]].name_size)
            return false;
        letters[digits[i]] = puzzle->unknowns[i];
    }
    return complete_key(key, letters, puzzle->rules.base, letter_at(list, 0), alphabet_size(list));
}

/* The longer factor goes on top. A working would lose a leading 0 of a word. */
static bool encode_solution(Checker *checker, const uint8_t *digits) {
    const Expr *product = side_of(checker->puzzle->statements, 0), *total = product->next;
    bool swaps = product->first->length < product->first->next->length;
    const Expr *operand = side_of(product, swaps), *multiplier = side_of(product, !swaps);
    char key[KEY_SIZE];
    if (!digits[*total->symbols] || !digits[*operand->symbols] || !digits[*multiplier->symbols] ||
        !find_key(key, checker, digits))
        return false;
    Pen pen = {.out = &checker->text, .puzzle = checker->puzzle, .digits = digits};
    checker->text.size = 0;
    draw_expr(&pen, operand);
    buffer_byte(pen.out, '*');
    draw_expr(&pen, multiplier);
    return encode_trial(checker, &(crypta_cipher){key, CRYPTA_ORDER_0_9, multiplier->length > 1});
}

/* The rows mostly tell the words' solutions apart. Where none do, the last is left to the clues. */
bool offer_long_multiplication(Checker *checker, const Origin *origin) {
    size_t count = list_solutions(checker, CRYPTA_SORTED_SOLUTIONS);
    for (size_t i = 0; i < count && !checker->error.status; i++) {
        if (!encode_solution(checker, (const uint8_t *)checker->solutions.data +
                                          i * checker->puzzle->unknown_count))
            continue;
        if (i + 1 < count && !is_unique(checker, checker->trial))
            continue;
        adopt_trial(checker);
        return offer_puzzle(checker, origin);
    }
    return false;
}
