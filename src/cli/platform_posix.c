/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE

#include "cli/platform.h"

#include "base/clock.h"

#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows sets the count */
char **program_arguments(int *, char **given) {
    return given;
}

void use_utf8(void) {
    /* Older releases of macOS and glibc have only the second. */
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "en_US.UTF-8");
}

int character_width(uint32_t code_point) {
    return wcwidth((wchar_t)code_point);
}

FILE *open_to_read(const char *path) {
    return fopen(path, "rb");
}

const char *reading_failure(int failure) {
    return strerror(failure);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool obeys_escapes(FILE *stream) {
    return is_terminal(stream);
}

static bool is_ready(FILE *stream, short event, int milliseconds) {
    struct pollfd watched = {.fd = fileno(stream), .events = event};
    /* macOS cannot poll some devices, and says so with POLLNVAL. */
    return poll(&watched, 1, milliseconds) > 0 && !(watched.revents & POLLNVAL);
}

/* A stream that another program has made non-blocking must be waited on. */
static bool may_try_again(FILE *stream, short event) {
    enum { PAUSE_MILLISECONDS = 10 };
    if (errno != EAGAIN)
        return errno == EINTR;
    if (!is_ready(stream, event, -1))
        poll(nullptr, 0, PAUSE_MILLISECONDS);
    return true;
}

long read_available(FILE *stream, char *buffer, size_t size) {
    for (;;) {
        ssize_t count = read(fileno(stream), buffer, size);
        if (count >= 0 || !may_try_again(stream, POLLIN))
            return (long)count;
    }
}

bool has_input(FILE *stream, int milliseconds) {
    return is_ready(stream, POLLIN, milliseconds);
}

bool write_whole(FILE *stream, const char *data, size_t size) {
    enum { LONGEST_WRITE = 1 << 30 }; /* macOS refuses more than INT_MAX */
    while (size) {
        ssize_t count = write(fileno(stream), data, size < LONGEST_WRITE ? size : LONGEST_WRITE);
        if (count >= 0) {
            data += count;
            size -= (size_t)count;
        } else if (!may_try_again(stream, POLLOUT)) {
            return false;
        }
    }
    return true;
}

double steady_seconds(void) {
    struct timespec now;
    return clock_gettime(CLOCK_MONOTONIC, &now) ? clock_seconds()
                                                : (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void (*interrupt_handler)(void);

static void pass_on_interrupt(int) {
    interrupt_handler();
}

void on_interrupt(void (*handler)(void)) {
    interrupt_handler = handler;
    /* A shell starts a background job with the signal ignored, and means it. */
    if (signal(SIGINT, pass_on_interrupt) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
}

void die_of_interrupt(void) {
    signal(SIGINT, SIG_DFL);
    raise(SIGINT);
}

unsigned available_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (unsigned)online : 1;
}

struct Thread {
    pthread_t handle;
    void (*function)(void *);
    void *argument;
};

static void *run_thread(void *context) {
    Thread *thread = context;
    thread->function(thread->argument);
    return nullptr;
}

Thread *thread_start(void (*function)(void *), void *argument) {
    Thread *thread = malloc(sizeof *thread);
    pthread_attr_t attributes;
    if (thread && !pthread_attr_init(&attributes)) {
        *thread = (Thread){.function = function, .argument = argument};
        bool has_started = !pthread_attr_setstacksize(&attributes, STACK_BYTES) &&
                           !pthread_create(&thread->handle, &attributes, run_thread, thread);
        pthread_attr_destroy(&attributes);
        if (has_started)
            return thread;
    }
    free(thread);
    return nullptr;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, nullptr);
    free(thread);
}

struct Lock {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

Lock *lock_new(void) {
    Lock *lock = malloc(sizeof *lock);
    if (lock && !pthread_mutex_init(&lock->mutex, nullptr)) {
        if (!pthread_cond_init(&lock->condition, nullptr))
            return lock;
        pthread_mutex_destroy(&lock->mutex);
    }
    free(lock);
    return nullptr;
}

void lock_free(Lock *lock) {
    if (!lock)
        return;
    pthread_cond_destroy(&lock->condition);
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void lock_take(Lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void lock_release(Lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

void lock_wait(Lock *lock) {
    pthread_cond_wait(&lock->condition, &lock->mutex);
}

void lock_wake_all(Lock *lock) {
    pthread_cond_broadcast(&lock->condition);
}
