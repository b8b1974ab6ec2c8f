#if defined(__unix__) || defined(__APPLE__)
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE
#define HAVE_POSIX
#endif

#include "cli/platform.h"

#include "base/clock.h"

#include <errno.h>
#include <signal.h>

void on_interrupt(void (*handler)(int)) {
    /* A shell starts a background job with the signal ignored, and means it. */
    if (signal(SIGINT, handler) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
}

#ifdef HAVE_POSIX

#include <poll.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

double steady_seconds(void) {
    struct timespec now;
    return clock_gettime(CLOCK_MONOTONIC, &now) ? clock_seconds()
                                                : (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

unsigned available_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (unsigned)online : 1;
}

long read_available(FILE *stream, char *buffer, size_t size) {
    for (;;) {
        ssize_t count = read(fileno(stream), buffer, size);
        if (count >= 0 || errno != EINTR)
            return (long)count;
    }
}

bool has_input(FILE *stream, int milliseconds) {
    return poll(&(struct pollfd){.fd = fileno(stream), .events = POLLIN}, 1, milliseconds) > 0;
}

int character_width(uint32_t code_point) {
    return wcwidth((wchar_t)code_point);
}

#else

double steady_seconds(void) {
    return clock_seconds();
}

bool is_terminal(FILE *stream) {
    (void)stream;
    return false;
}

bool file_exists(const char *path) {
    FILE *file = fopen(path, "rb");
    return file && !fclose(file);
}

unsigned available_cores(void) {
    return 1;
}

long read_available(FILE *stream, char *buffer, size_t size) {
    size_t count = 0;
    for (int byte = 0; count < size && byte != '\n' && (byte = getc(stream)) != EOF;)
        buffer[count++] = (char)byte;
    return ferror(stream) ? -1 : (long)count;
}

bool has_input(FILE *stream, int milliseconds) {
    (void)milliseconds;
    return stream != stdin;
}

int character_width(uint32_t code_point) {
    (void)code_point;
    return 1;
}

#endif
