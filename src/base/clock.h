/* ISO C's clock, which timeouts use unless the host has a better one. */
#ifndef CRYPTA_BASE_CLOCK_H
#define CRYPTA_BASE_CLOCK_H

/* Seconds from an arbitrary start. It is monotonic only where libc has TIME_MONOTONIC. */
double clock_seconds(void);

#endif
