/* C11 threads on pthreads, for ThreadSanitizer, which does not see glibc's own. */
#ifndef CRYPTA_TESTS_THREADS_H
#define CRYPTA_TESTS_THREADS_H

#include <pthread.h>
#include <stdlib.h>

typedef pthread_t thrd_t;
typedef pthread_mutex_t mtx_t;
typedef pthread_cond_t cnd_t;

enum { thrd_success = 0, mtx_plain = 0 };

#define mtx_init(mutex, kind) pthread_mutex_init(mutex, NULL)
#define mtx_destroy pthread_mutex_destroy
#define mtx_lock pthread_mutex_lock
#define mtx_unlock pthread_mutex_unlock
#define cnd_init(condition) pthread_cond_init(condition, NULL)
#define cnd_destroy pthread_cond_destroy
#define cnd_wait pthread_cond_wait
#define cnd_broadcast pthread_cond_broadcast
#define thrd_join(thread, result) pthread_join(thread, NULL)

typedef struct {
    int (*function)(void *);
    void *argument;
} ThreadStart;

static inline void *start_thread(void *context) {
    ThreadStart start = *(ThreadStart *)context;
    free(context);
    start.function(start.argument);
    return NULL;
}

static inline int thrd_create(thrd_t *thread, int (*function)(void *), void *argument) {
    ThreadStart *start = malloc(sizeof *start);
    if (!start)
        abort();
    *start = (ThreadStart){function, argument};
    return pthread_create(thread, NULL, start_thread, start);
}

#endif
