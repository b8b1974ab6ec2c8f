#include "base/clock.h"

#include <time.h>

double clock_seconds(void) {
#ifdef TIME_UTC
    struct timespec now = {};
#ifdef TIME_MONOTONIC
    if (timespec_get(&now, TIME_MONOTONIC))
        return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#endif
    return timespec_get(&now, TIME_UTC) ? (double)now.tv_sec + (double)now.tv_nsec * 1e-9 : 0;
#else
    return (double)clock() / CLOCKS_PER_SEC; /* msvcrt, whose clock() is wall time */
#endif
}
