/* The values of the options, checked and turned into what the library takes. */
#ifndef CRYPTA_CLI_SETTINGS_H
#define CRYPTA_CLI_SETTINGS_H

#include "cli/options.h"
#include "cli/pool.h"

enum { LONGEST_SYMBOL = 16 }; /* in bytes, with any variation selector */

typedef struct {
    const CommandLine *line;
    crypta_request request; /* its runner has the pool and the shard */
    const char *kernel_name;
    char kernel[256]; /* for crypta_solver_new */
    const char **givens, **shows;
    crypta_blank blanks[CRYPTA_MAX_BLANK_SYMBOLS];
    char symbols[CRYPTA_MAX_BLANK_SYMBOLS][LONGEST_SYMBOL];
    Pool pool;
} Settings;

/* Each of these complains and returns false about a bad value. */
bool read_settings(Settings *settings, const CommandLine *line);
void free_settings(Settings *settings);

/* They leave the result as it is if the option is absent. */
bool read_number(const CommandLine *line, OptionId id, uint64_t least, uint64_t most,
                 uint64_t *number);
bool read_range(const CommandLine *line, OptionId id, unsigned least, unsigned most,
                unsigned range[2]);
bool read_size(const CommandLine *line, OptionId id, unsigned size[2]);

/* The value's place among the words that options.def lists for it. */
bool read_choice(const CommandLine *line, OptionId id, unsigned *choice);

/* Every value of a repeatable option, in an array to be freed; null if memory ran out. */
const char **all_values(const CommandLine *line, OptionId id, size_t *count);

#endif
