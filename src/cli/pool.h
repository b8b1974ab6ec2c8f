/* The one pool of threads. It runs a job's numbered parts and passes their output on in order. */
#ifndef CRYPTA_CLI_POOL_H
#define CRYPTA_CLI_POOL_H

#include <crypta/crypta.h>
#include <stdatomic.h>

enum { MAX_JOBS = 1024 };

typedef struct {
    unsigned jobs;
    bool is_quota_due;   /* a container may yet lower `jobs` */
    atomic_uint working; /* threads that are not waiting, over all the jobs that are running */
} Pool;

/* 0 jobs means the cores available. A part may use the runner too: its job gets the threads that
 * would otherwise be idle. */
crypta_runner pool_runner(Pool *pool, unsigned jobs);

#endif
