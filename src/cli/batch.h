/* Running a command on every puzzle of the input, on all threads, with the results in order. */
#ifndef CRYPTA_CLI_BATCH_H
#define CRYPTA_CLI_BATCH_H

#include "cli/console.h"
#include "cli/settings.h"

/* One thread's means of answering a puzzle. */
typedef struct {
    const crypta_source *source;
    const char *source_name; /* a command may point these two at the text that an error is in */
    uint64_t index;          /* of the source, among all the puzzles */
    crypta_solver *solver;
    crypta_puzzle *puzzle;
    crypta_request request;
    crypta_output output;
    crypta_error error;
    char warning[128]; /* for standard error, or "" */
    uint64_t nodes;
} Workspace;

typedef struct {
    /* Appends to the workspace's output. With EXIT_TROUBLE, the workspace's error says why. */
    ExitStatus (*answer)(void *context, Workspace *workspace);
    void *context;

    crypta_buffer *collects; /* the output instead of standard output, unless it is null */
    bool keeps_tags;         /* a puzzle comes with its message and its points */
    bool by_lines;           /* each line of a file is an item */
    bool splits_work;        /* a shard does a part of a lone puzzle */
} BatchCommand;

ExitStatus run_batch(Settings *settings, const BatchCommand *command);

/* Reads the source into the puzzle, under the rules of the request. */
bool parse_source(Workspace *workspace);

/* About an answer that was given all the same. */
void warn_about(Workspace *workspace, const char *text);

/* For --stats: `count` things, of which one is called `noun`. */
void report_stats(const Settings *settings, const char *noun, uint64_t count, uint64_t nodes,
                  double started);

#endif
