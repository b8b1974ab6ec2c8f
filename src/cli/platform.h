/* What ISO C cannot do, or not on every system. The build takes platform_posix.c or
 * platform_windows.c. Text is UTF-8 on both. */
#ifndef CRYPTA_CLI_PLATFORM_H
#define CRYPTA_CLI_PLATFORM_H

#include <stdint.h>
#include <stdio.h>

/* Returns the program's arguments, which last until it ends, or null if memory ran out. */
char **program_arguments(int *count, char **given);

/* Makes the library read UTF-8, whatever the environment says. */
void use_utf8(void);

/* The columns that a character takes at a terminal, or -1 if it is not printed. */
int character_width(uint32_t code_point);

/* Opens a file for read_available. Returns null with errno set. */
FILE *open_to_read(const char *path);

/* Words for the errno of a failure to open or read. */
const char *reading_failure(int failure);

/* It does not open the file, which would disturb a named pipe. */
bool file_exists(const char *path);

bool is_terminal(FILE *stream);

/* Whether the stream is a terminal that obeys the codes for colour and erasing. */
bool obeys_escapes(FILE *stream);

/* Waits for some input, but for no more than is there. Returns 0 at the end, and -1 with errno
 * set after an error. */
long read_available(FILE *stream, char *buffer, size_t size);

/* Whether a read would return, now or within that time. */
bool has_input(FILE *stream, int milliseconds);

/* Writes with no buffer, and waits for a full pipe. Returns false with errno set. */
bool write_whole(FILE *stream, const char *data, size_t size);

/* Seconds from an arbitrary start, on a clock that setting the date does not move. */
double steady_seconds(void);

/* Has Ctrl-C call the handler. A write that it interrupts carries on. */
void on_interrupt(void (*handler)(void));

/* Ends the program as Ctrl-C does by default. A handler may call it. */
void die_of_interrupt(void);

/* The cores that this process may run on. */
unsigned available_cores(void);

/* Threads have this much stack on every system, since deep expressions need it. */
enum { STACK_BYTES = 8 * 1024 * 1024 };

typedef struct Thread Thread;

/* Returns null if the thread cannot start. */
Thread *thread_start(void (*function)(void *), void *argument);

/* Waits for the thread's end, and frees it. */
void thread_join(Thread *thread);

/* A mutex with one condition. */
typedef struct Lock Lock;

Lock *lock_new(void);
void lock_free(Lock *lock); /* Null is allowed */
void lock_take(Lock *lock);
void lock_release(Lock *lock);

/* Gives up the lock until a wake, or for no reason, and then takes it again. */
void lock_wait(Lock *lock);
void lock_wake_all(Lock *lock);

#endif
