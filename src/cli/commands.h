/* The commands. Each returns the program's exit status. */
#ifndef CRYPTA_CLI_COMMANDS_H
#define CRYPTA_CLI_COMMANDS_H

#include "cli/console.h"
#include "cli/settings.h"

ExitStatus solve_command(Settings *settings);
ExitStatus generate_command(Settings *settings);
ExitStatus encode_command(Settings *settings);
ExitStatus spell_command(Settings *settings);
ExitStatus explain_command(Settings *settings);
ExitStatus check_command(Settings *settings);
ExitStatus worksheet_command(Settings *settings);
ExitStatus export_command(Settings *settings);

void print_help(CommandId id);

#endif
