/* Does independent tasks side by side, on as many cores as there is memory for. */
#ifndef RECBENCH_BASE_THREAD_POOL_H
#define RECBENCH_BASE_THREAD_POOL_H

#include "base/limits.h"

#include <stdbool.h>

struct pool_work {
    void (*perform)(void *context, size_t task); /* called on any thread */
    void *context;
    size_t tasks;
    /* Each thread, and all that it starts, stays on one core. Many short runs are then a tenth
     * quicker, but a program would see a smaller machine. */
    bool keeps_to_cores;
};

/* Calls `perform` once for each task from 0 up to `tasks`, in no fixed order, and returns when all
 * are done. `limits` says how much memory the runs of one task may take. */
void pool_run(struct pool_work work, struct limits limits);

/* Makes every later pool_run use this many threads, whatever the cores and the memory. */
enum { MOST_POOL_THREADS = 1024 };
void pool_set_thread_count(size_t count);

#endif
