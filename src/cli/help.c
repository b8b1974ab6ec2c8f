#include "cli/commands.h"

#include <ctype.h>
#include <string.h>

static const char *const examples[COMMAND_COUNT] = {
    [COMMAND_SOLVE] =
        "  crypta \"SEND+MORE=MONEY\"\n"
        "  crypta --maximize MONEY \"SEND+MOST=MONEY\"\n"
        "  crypta \"pandigital(N^2, N^3); N in 1..999\"\n"
        "  crypta --json < puzzles.txt\n"
        "  crypta generate --theme animals -n 10 --clues 2 --seed 1\n\n"
        "Exit status: 0 solved, 1 none (or several, with -u), 2 bad input, 3 timeout.\n",
    [COMMAND_GENERATE] =
        "  crypta generate --theme animals -n 10 --difficulty 1-3 --clues 2 --seed 1\n"
        "  crypta generate --theme everyday -n 3 --seed 1 --message \"WELL DONE\"\n"
        "  crypta generate --kind long-division --skeleton -n 5\n"
        "  crypta generate --terms 2-4 planets.txt\n",
    [COMMAND_ENCODE] = "  crypta encode --key BLACKHORSE \"12+34\"\n"
                       "  crypta encode --key BLACKHORSE --long \"sqrt(119025)\"\n"
                       "  crypta encode --key BLACKHORSE --long \"876/35\"\n",
    [COMMAND_SPELL] = "  crypta spell -n 10 \"SEND+MORE=MONEY\"\n"
                      "  crypta spell --json \"SEND+MORE=MONEY\" words.txt\n\n"
                      "With no WORDLIST, the words are the everyday theme's.\n",
    [COMMAND_EXPLAIN] = "  crypta explain \"SEND+MORE=MONEY\"\n"
                        "  crypta explain --nudge --given M=1 \"SEND+MORE=MONEY\"\n"
                        "  crypta explain --steps 1 --given M=1 \"SEND+MORE=MONEY\"\n",
    [COMMAND_CHECK] = "  crypta check \"SEND+MORE=MONEY\" \"9567+1085=10652\"\n"
                      "  crypta check \"SEND+MORE=MONEY\" \"S=9,E=5\"\n"
                      "  crypta check --json < class.tsv\n\n"
                      "Each line of a FILE has a puzzle, a tab and an answer.\n"
                      "Exit status: 0 right or partial, 1 wrong, 2 bad input, 3 timeout.\n",
    [COMMAND_WORKSHEET] =
        "  crypta generate --theme space -n 10 --clues 2 --seed 1 > set.txt\n"
        "  crypta worksheet --title Space --easiest-first set.txt > sheet.html\n"
        "  crypta worksheet --interactive set.txt > page.html\n"
        "  crypta worksheet \"SEND+MORE=MONEY # message: MY DOOR # points: 5\" > one.html\n",
    [COMMAND_EXPORT] = "  crypta export \"SEND+MORE=MONEY\" > money.mzn\n",
};

static void print_line(const char *left, int indent, const char *right) {
    char line[256];
    bool fits = (int)strlen(left) < indent - 3;
    int size = snprintf(line, sizeof line, "  %-*s%s%*s%s\n", fits ? indent - 2 : 0, left,
                        fits ? "" : "\n", fits ? 0 : indent, "", right);
    console_write(stdout, line, (size_t)size);
}

static void print_text(const char *text) {
    console_write(stdout, text, strlen(text));
}

static void print_commands(void) {
    enum { INDENT = 14 };
    print_text("Different letters are different digits, and no word starts with 0. ? is a blank.\n"
               "\nCommands, each with its own --help:\n");
    for (CommandId id = COMMAND_SOLVE + 1; id < COMMAND_COUNT; id++)
        print_line(commands[id].name, INDENT, commands[id].summary);
}

/* The options come last, so that the rest fits on the first screen. */
void print_help(CommandId id) {
    enum { INDENT = 30 };
    const Command *command = &commands[id];
    char text[256];
    snprintf(text, sizeof text,
             "Usage: crypta %s%s[OPTIONS] %s\n%c%s.\nWith no operand, it reads standard input.\n",
             command->name, id ? " " : "", command->operands, toupper(*command->summary),
             command->summary + 1);
    print_text(text);
    if (id == COMMAND_SOLVE)
        print_commands();
    print_text("\nExamples:\n");
    print_text(examples[id]);
    print_text("\nOptions:\n");
    for (const Option *option = options; option < options + OPERAND; option++) {
        snprintf(text, sizeof text, "%c%-1s%c --%s %s", *option->letter ? '-' : ' ', option->letter,
                 *option->letter ? ',' : ' ', option->name, option->value);
        if (option->commands >> id & 1)
            print_line(text, INDENT, option->summary);
    }
}
