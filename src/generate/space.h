/* All the candidates that a recipe allows, laid out so that they can be cut into parts. */
#ifndef CRYPTA_GENERATE_SPACE_H
#define CRYPTA_GENERATE_SPACE_H

#include "base/random.h"
#include "generate/words.h"
#include "parse/message.h"

enum { MAX_POSITIONS = 2 * CRYPTA_MAX_TERMS };

/* The place of one word in an equation. */
typedef struct {
    uint32_t word; /* NO_WORD if it is to be chosen */
    uint8_t place; /* as printed: the left side, then the right */
    bool is_head;  /* the others add up to it: a sum's total, or a difference's first word */
    bool follows;  /* it may swap with the position before, so its word comes later in the pool */
} Position;

/* One number of words on each side. The fixed positions come first, then any head. */
typedef struct {
    size_t left_count, position_count, fixed_count;
    Position positions[MAX_POSITIONS];
    uint64_t cell_count; /* a cell is a choice for the first two open positions */
    uint64_t cells_in_part;
    uint64_t first_part;
} Shape;

typedef struct {
    uint64_t letter_set;
    uint32_t word;
    uint32_t length;
} Choice;

typedef struct {
    const WordList *list;      /* Null for random calculations, which have no shapes */
    crypta_recipe recipe;      /* with its defaults filled in; words that are drawn are a product */
    const crypta_rules *rules; /* with its defaults filled in, and no strings */
    Message message;
    bool is_drawn;
    bool is_sample; /* its puzzles are chosen for variety */

    uint64_t fixed_letters;        /* of the recipe's words and its message */
    const Unknown *lacking_letter; /* of the message, in no word; or null */
    unsigned most_letters;
    uint32_t total; /* or NO_WORD */
    uint32_t with[CRYPTA_MAX_TERMS];
    Choice *pool; /* the words that may be chosen */
    size_t pool_size;

    Shape *shapes;
    size_t shape_count;
    uint64_t part_count;
} Space;

/* `rules` are the request's, with their defaults filled in. The list may be null. */
bool space_build(Space *space, WordList *list, const crypta_recipe *recipe,
                 const crypta_request *request, const crypta_rules *rules, Arena *arena,
                 crypta_error *error);

#endif
