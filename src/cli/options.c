#include "cli/options.h"

#include "cli/console.h"
#include "read/pieces.h"

#include <crypta/crypta.h>
#include <stdlib.h>
#include <string.h>

enum {
#define COMMAND(id, name, operands, summary) id = 1 << COMMAND_##id,
#include "cli/options.def"
    ALL = (1 << COMMAND_COUNT) - 1
};

const Command commands[COMMAND_COUNT] = {
#define COMMAND(id, name, operands, summary) {name, operands, summary},
#include "cli/options.def"
};

const Option options[OPERAND] = {
#define OPTION(id, commands, name, letter, value, summary) {commands, name, letter, value, summary},
#include "cli/options.def"
};

enum { LONGEST_NAME = 32 };

/* The edit distance, in which the rest of a name that was only begun counts as one. */
static size_t distance(const char *typed, size_t size, const char *name) {
    size_t row[LONGEST_NAME + 1], length = strlen(name);
    if (size > 1 && size < length && !memcmp(typed, name, size))
        return 1;
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; i < size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t gap = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            size_t swap = diagonal + (typed[i] != name[j - 1]);
            diagonal = row[j];
            row[j] = gap < swap ? gap : swap;
        }
    }
    return row[length];
}

static OptionId nearest_option(const char *typed, size_t size) {
    OptionId nearest = OPTION_HELP;
    size_t least = SIZE_MAX;
    for (OptionId id = 0; id < OPERAND; id++) {
        size_t gap = distance(typed, size, options[id].name);
        if (gap < least) {
            least = gap;
            nearest = id;
        }
    }
    return nearest;
}

static OptionId find_option(const char *name, size_t size, bool is_long) {
    OptionId id = 0;
    for (; id < OPERAND; id++) {
        const char *known = is_long ? options[id].name : options[id].letter;
        if (size && strlen(known) == size && !memcmp(known, name, size))
            break;
    }
    return id;
}

typedef struct {
    CommandLine *line;
    char **next, **end;
} Cursor;

static bool refuse_unknown(const char *argument) {
    const char *name = argument + strspn(argument, "-");
    size_t size = strcspn(name, "=");
    return !complain("unknown option %.*s; did you mean --%s?",
                     (int)(name - argument + (ptrdiff_t)size), argument,
                     options[nearest_option(name, size)].name);
}

static void note(CommandLine *line, OptionId id, const char *text) {
    if (id != OPERAND)
        line->values[id] = text;
    if (id == OPERAND || *options[id].value)
        line->arguments[line->count++] = (Argument){id, text};
}

/* `attached` is a value in the same argument, or null. */
static bool take_option(Cursor *cursor, OptionId id, const char *attached) {
    const Option *option = &options[id];
    if (!*option->value && attached)
        return !complain("--%s takes no value", option->name);
    if (*option->value && !attached && cursor->next == cursor->end)
        return !complain("--%s needs a value: %s", option->name, option->value);
    note(cursor->line, id, !*option->value ? "" : attached ? attached : *cursor->next++);
    return true;
}

static bool take_long(Cursor *cursor, const char *argument) {
    const char *name = argument + 2;
    size_t size = strcspn(name, "=");
    OptionId id = find_option(name, size, true);
    return id == OPERAND ? refuse_unknown(argument)
                         : take_option(cursor, id, name[size] ? name + size + 1 : nullptr);
}

static bool take_letters(Cursor *cursor, const char *argument) {
    if (find_option(argument + 1, strlen(argument + 1), true) != OPERAND)
        return refuse_unknown(argument);
    for (const char *at = argument + 1; *at; at++) {
        OptionId id = find_option(at, 1, false);
        if (id == OPERAND)
            return refuse_unknown(argument);
        if (*options[id].value)
            return take_option(cursor, id, at[1] ? at + 1 + (at[1] == '=') : nullptr);
        take_option(cursor, id, nullptr);
    }
    return true;
}

/* The value that the argument would give to an option, as in -cgS=9 or -b=16; otherwise null. */
static const char *attached_value(const char *argument) {
    const char *at = argument + 1;
    OptionId id;
    while ((id = find_option(at, *at != '\0', false)) != OPERAND && !*options[id].value)
        at++;
    return id == OPTION_GIVEN || (id != OPERAND && at[1] == '=') ? at + 1 : nullptr;
}

/* -SEND-MORE=-MONEY is a puzzle and -MORE a piece of one. A drawing may start with a rule. */
static bool is_puzzle(const char *argument) {
    const char *value = attached_value(argument);
    if (value && (value[-1] == 'g' || !strpbrk(value, "+-*/ ")))
        return false;
    if (argument[1] == '-')
        return argument[2] == '-' && strpbrk(argument, "\r\n");
    return (argument[2] && !argument[1 + strspn(argument + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")]) ||
           strpbrk(argument, "\r\n") || piece_has_relation(argument);
}

/* With nothing else to solve, -go+to=out may be meant as a puzzle. */
static bool check_small_puzzle(const CommandLine *line, const char *argument) {
    const char *value = attached_value(argument);
    if (!value || value[-1] != 'g' || *value < 'a' || *value > 'z' || !strpbrk(value, "+-*/ ") ||
        line->values[OPTION_FILE])
        return true;
    for (size_t i = 0; i < line->count; i++)
        if (line->arguments[i].id == OPERAND)
            return true;
    return !complain("%s may be an option or a puzzle: put a space after -g, or -- before a puzzle",
                     argument);
}

static void take_command(CommandLine *line, const char *argument, bool *first) {
    for (CommandId id = COMMAND_SOLVE + 1; *first && id < COMMAND_COUNT; id++)
        if (!strcmp(argument, commands[id].name))
            line->command = id;
    if (!*first || line->command == COMMAND_SOLVE)
        note(line, OPERAND, argument);
    *first = false;
}

static bool check_commands(const CommandLine *line) {
    for (OptionId id = 0; id < OPERAND; id++) {
        if (!line->values[id] || options[id].commands >> line->command & 1)
            continue;
        CommandId owner = 0;
        while (!(options[id].commands >> owner & 1))
            owner++;
        return !complain("--%s does not apply here; it is an option of `crypta%s%s`",
                         options[id].name, owner ? " " : "", commands[owner].name);
    }
    return true;
}

bool read_command_line(CommandLine *line, int argc, char **argv) {
    *line = (CommandLine){.arguments = malloc(((size_t)argc + 1) * sizeof(Argument))};
    if (!line->arguments)
        return !complain("out of memory");
    Cursor cursor = {line, argv + (argc > 0), argv + argc};
    const char *with_value = nullptr;
    for (bool first = true, only_operands = false; cursor.next < cursor.end;) {
        const char *argument = *cursor.next++;
        if (only_operands)
            note(line, OPERAND, argument);
        else if (!strcmp(argument, "--"))
            only_operands = true;
        else if (argument[0] != '-' || !argument[1] || is_puzzle(argument))
            take_command(line, argument, &first);
        else if (!(argument[1] == '-' ? take_long : take_letters)(&cursor, argument))
            return false;
        else if (attached_value(argument))
            with_value = argument;
    }
    return check_commands(line) && (!with_value || check_small_puzzle(line, with_value));
}
