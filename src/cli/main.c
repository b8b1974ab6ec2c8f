#include "cli/commands.h"
#include "cli/operands.h"
#include "cli/platform.h"

#include <stdlib.h>

static ExitStatus run(const CommandLine *line) {
    static ExitStatus (*const runners[COMMAND_COUNT])(Settings *) = {
        [COMMAND_SOLVE] = solve_command,         [COMMAND_GENERATE] = generate_command,
        [COMMAND_ENCODE] = encode_command,       [COMMAND_EXPLAIN] = explain_command,
        [COMMAND_WORKSHEET] = worksheet_command, [COMMAND_EXPORT] = export_command,
        [COMMAND_CHECK] = check_command,         [COMMAND_SPELL] = spell_command};
    static const char version[] = "crypta " CRYPTA_VERSION "\n";
    if (line->values[OPTION_HELP])
        print_help(line->command);
    else if (line->values[OPTION_VERSION])
        console_write(stdout, version, sizeof version - 1);
    if (line->values[OPTION_HELP] || line->values[OPTION_VERSION])
        return EXIT_SOLVED;
    /* Loading a locale takes longer than solving a puzzle. */
    if (!reads_only_ascii(line))
        use_utf8();
    Settings settings;
    ExitStatus status =
        read_settings(&settings, line) ? runners[line->command](&settings) : EXIT_TROUBLE;
    free_settings(&settings);
    return status;
}

int main(int argc, char **argv) {
    console_start();
    argv = program_arguments(&argc, argv);
    if (!argv)
        return (int)complain("out of memory");
    CommandLine line;
    ExitStatus status = read_command_line(&line, argc, argv) ? run(&line) : EXIT_TROUBLE;
    free(line.arguments);
    console_finish();
    return (int)status;
}
