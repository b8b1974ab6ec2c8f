/* The few things that ISO C cannot do. Each has a fallback that ISO C can. */
#ifndef CRYPTA_CLI_PLATFORM_H
#define CRYPTA_CLI_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

bool is_terminal(FILE *stream);

/* It does not open the file, which would disturb a named pipe. */
bool file_exists(const char *path);

/* The cores that this process may use. */
unsigned available_cores(void);

/* Waits for some input, but for no more than is there. Returns 0 at the end, and -1 with errno
 * set after an error. */
long read_available(FILE *stream, char *buffer, size_t size);

/* Whether a read would return, now or within that time. */
bool has_input(FILE *stream, int milliseconds);

/* Seconds from an arbitrary start, on a clock that setting the date does not move. */
double steady_seconds(void);

int character_width(uint32_t code_point);

/* Like signal(SIGINT, handler), but a write that it interrupts carries on. */
void on_interrupt(void (*handler)(int));

#endif
