/* Choosing a varied few from a stream of puzzles: none like another, no word too often, and as
 * many of each grade. */
#ifndef CRYPTA_GENERATE_SAMPLE_H
#define CRYPTA_GENERATE_SAMPLE_H

#include "explain/grade.h"
#include "generate/space.h"

/* It stands before a puzzle's text. */
typedef struct {
    uint64_t likeness;
    uint64_t text_size;
    uint32_t grade; /* 0 if none was asked for */
    uint32_t word_count;
    uint32_t words[MAX_POSITIONS]; /* those that were chosen */
    bool is_rearranged;            /* an earlier puzzle has the same words; the sample sets this */
} SampleEntry;

typedef struct {
    const Space *space;
    const crypta_sink *sink;
    uint64_t wanted, taken;
    uint64_t by_grade[HARDEST + 1];
    uint64_t *uses;       /* by word */
    uint64_t *likenesses; /* and sets of words, by open addressing; 0 is an empty slot */
    size_t slot_count, filled_count;
    size_t seen_count; /* of the puzzles that were unlike any before */
    Buffer reserve;    /* entries that would have made it less varied, each with its text */
    uint64_t effort_when_new, effort_when_enough;
    bool is_refused; /* by the sink */
    bool failed;     /* memory ran out */
} Sample;

/* Whether or not this succeeds, call sample_free afterwards. */
bool sample_start(Sample *sample, const Space *space, uint64_t wanted, const crypta_sink *sink);
void sample_free(Sample *sample);

/* The record is an entry and its text. `effort` is that of the whole search so far. */
void sample_offer(Sample *sample, const char *record, uint64_t effort);

bool sample_wants_more(const Sample *sample, uint64_t effort);

/* Makes up the number from the reserve. */
void sample_finish(Sample *sample);

#endif
