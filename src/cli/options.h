/* The command line, split into a command, options and operands by the table in options.def. */
#ifndef CRYPTA_CLI_OPTIONS_H
#define CRYPTA_CLI_OPTIONS_H

#include <stddef.h>

typedef enum {
#define COMMAND(id, name, operands, summary) COMMAND_##id,
#include "cli/options.def"
    COMMAND_COUNT
} CommandId;

typedef enum {
#define OPTION(id, commands, name, letter, value, summary) OPTION_##id,
#include "cli/options.def"
    OPERAND /* not an option; also their number */
} OptionId;

typedef struct {
    const char *name, *operands, *summary;
} Command;

typedef struct {
    unsigned commands; /* a bit for each CommandId that takes it */
    const char *name, *letter, *value, *summary;
} Option;

extern const Command commands[COMMAND_COUNT];
extern const Option options[OPERAND];

typedef struct {
    OptionId id;
    const char *text; /* "" for an option with no value */
} Argument;

typedef struct {
    CommandId command;
    const char *values[OPERAND]; /* the last of each option; null if it is absent */
    Argument *arguments;         /* in order: the operands and the options that take a value */
    size_t count;
} CommandLine;

/* Complains and returns false if it cannot be read. Either way, free `arguments` afterwards. */
bool read_command_line(CommandLine *line, int argc, char **argv);

#endif
