#include "cli/console.h"

#include "base/clock.h"
#include "cli/platform.h"

#include <crypta/crypta.h>
#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define ERASE_LINE "\r\033[K"

enum { LINE_SIZE = 160 };

static atomic_bool busy;        /* a thread is writing, and owns the state below */
static atomic_bool interrupted; /* while it was */
static bool progress_visible;
static bool inside_line; /* the last output did not end one */
static double next_progress;

ExitStatus worse_status(ExitStatus a, ExitStatus b) {
    if (a == EXIT_TROUBLE || b == EXIT_TROUBLE)
        return EXIT_TROUBLE;
    return a > b ? a : b;
}

/* A second Ctrl-C does not wait for a write that may never end. */
static void handle_interrupt(void) {
    if (atomic_exchange(&interrupted, true) || !atomic_exchange(&busy, true))
        die_of_interrupt();
}

static void release(void) {
    atomic_store(&busy, false);
    if (atomic_load(&interrupted) && !atomic_exchange(&busy, true))
        die_of_interrupt();
}

void console_start(void) {
    on_interrupt(handle_interrupt);
}

static void write_message(const char *text) {
    write_whole(stderr, text, strlen(text));
}

void console_write(FILE *stream, const void *data, size_t size) {
    while (atomic_exchange(&busy, true))
        continue; /* results are written by one thread at a time, so only progress can be ahead */
    if (progress_visible)
        write_message(ERASE_LINE);
    progress_visible = false;
    if (size)
        inside_line = ((const char *)data)[size - 1] != '\n';
    if (!write_whole(stream, data, size) && stream == stdout) {
        char message[LINE_SIZE];
        bool is_closed = errno == EPIPE;
        snprintf(message, sizeof message, "crypta: cannot write the output: %s\n", strerror(errno));
        if (!is_closed)
            write_message(message);
        _Exit(EXIT_TROUBLE); /* other threads may be waiting for input */
    }
    release();
}

void console_finish(void) {
    console_write(stderr, "", 0);
}

ExitStatus complain(const char *format, ...) {
    char message[1024] = "crypta: ";
    size_t size = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + size, sizeof message - size - 1, format, arguments);
    va_end(arguments);
    size = strlen(message);
    message[size++] = '\n';
    console_write(stderr, message, size);
    return EXIT_TROUBLE;
}

bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && !strcmp(terminal, "dumb")) &&
           obeys_escapes(stream);
}

void show_progress(uint64_t done, uint64_t total, double started) {
    const double quiet_seconds = 0.5, interval = 0.2;
    double now = clock_seconds(), elapsed = now - started;
    if (elapsed < quiet_seconds || atomic_exchange(&busy, true))
        return;
    if (now >= next_progress) {
        next_progress = now + interval;
        if (obeys_escapes(stderr) && !(inside_line && is_terminal(stdout))) {
            char line[LINE_SIZE];
            double share = total ? (double)done / (double)total : 0;
            if (share > 0)
                snprintf(line, sizeof line, ERASE_LINE "%.1f%% done, about %.0f s left",
                         100 * share, elapsed / share - elapsed);
            else
                snprintf(line, sizeof line, ERASE_LINE "%.0f %s done in %.0f s", (double)done,
                         total ? "parts" : "puzzles", elapsed);
            write_message(line);
            progress_visible = true;
        }
    }
    release();
}
