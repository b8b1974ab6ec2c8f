/* Standard output and standard error, with a line of progress that never mixes with either. */
#ifndef CRYPTA_CLI_CONSOLE_H
#define CRYPTA_CLI_CONSOLE_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { EXIT_SOLVED, EXIT_UNSOLVED, EXIT_TROUBLE, EXIT_TIMEOUT } ExitStatus;

/* Trouble wins over a timeout, and a timeout over no solution. */
ExitStatus worse_status(ExitStatus a, ExitStatus b);

void console_start(void);
void console_finish(void);

/* Writes at once, and whole even if Ctrl-C comes. If it cannot, the program ends. */
void console_write(FILE *stream, const void *data, size_t size);

/* `crypta: message`, on standard error. Returns EXIT_TROUBLE. */
[[gnu::format(printf, 1, 2)]] ExitStatus complain(const char *format, ...);

bool wants_colour(FILE *stream);

/* Shows, on a terminal and after a while, how far work has got since `started`. `total` is 0 if
 * it is not known. Any thread may call it. */
void show_progress(uint64_t done, uint64_t total, double started);

#endif
