/* Deciding whether a puzzle is one that the recipe wants, and printing it if so. */
#ifndef CRYPTA_GENERATE_CHECKER_H
#define CRYPTA_GENERATE_CHECKER_H

#include "generate/space.h"
#include "generate/verdicts.h"
#include "solve/solver.h"

/* What a checker writes to its sink. With a limit, a record has just one puzzle. */
typedef enum { RECORD_PUZZLES, RECORD_FINDINGS, RECORD_ERROR } RecordKind;

typedef struct {
    crypta_harvest totals;
    uint64_t unique_count; /* of the candidates that had one solution, perhaps with clues */
    uint64_t effort;       /* in about a microsecond, but counted and not timed */
} Findings;

typedef struct {
    const Space *space;
    const crypta_request *request;
    Solver *solver;
    Puzzle *puzzle;
    Puzzle *trial; /* a variant of it, which is parsed from `text` */
    Buffer text, solutions;
    Verdicts verdicts;
    Arena scratch;
    unsigned grade; /* of the puzzle that was last graded */
    crypta_output output;
    Findings findings;  /* since the last report */
    crypta_error error; /* its status says whether there was one */
} Checker;

/* Start from {}. Whether or not this succeeds, call checker_free afterwards. */
bool checker_start(Checker *checker, const Space *space, const crypta_request *request);
void checker_free(Checker *checker);

/* Passes on what was found since the last report. Returns whether more is wanted. */
bool checker_report(Checker *checker, const crypta_sink *sink);

/* Notes a refusal as the checker's error only if it is no fault of the puzzle's. Returns false. */
bool note_refusal(Checker *checker, const crypta_error *refusal);

bool parse_trial(Checker *checker);

/* Makes the trial the puzzle. */
void adopt_trial(Checker *checker);

bool count_solutions(Checker *checker, const Puzzle *puzzle, const crypta_search *search,
                     crypta_result *result);

/* Puts up to `most` of the puzzle's solutions in `solutions`, and returns how many. */
size_t list_solutions(Checker *checker, size_t most);

/* It also asks that every digit is used, if the recipe does. */
bool is_unique(Checker *checker, const Puzzle *puzzle);

/* For a puzzle with one solution. */
bool has_wanted_grade(Checker *checker, const Puzzle *puzzle);

#endif
