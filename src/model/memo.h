/* A cache of the results of slow operations. Neighbouring nodes of a search share most of them. */
#ifndef CRYPTA_MODEL_MEMO_H
#define CRYPTA_MODEL_MEMO_H

#include "model/operators.h"

typedef struct MemoEntry MemoEntry;

/* Start from {}. It is only a cache, so it works on without the memory that it cannot get. */
typedef struct {
    Arena arena;
    MemoEntry *entries;
    size_t bits; /* of the numbers that it has copied */
    size_t uses; /* before it had entries */
} Memo;

/* The same as apply_operator. */
Value apply_with_memo(Memo *memo, Arena *arena, Value a, Operator op, Value b);

void memo_free(Memo *memo);

#endif
