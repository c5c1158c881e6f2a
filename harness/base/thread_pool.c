#include "base/thread_pool.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

struct pool {
    struct pool_work work;
    _Atomic size_t next_turn, next_thread;
};

/* How many runs may go side by side, if each may take this much memory. */
static size_t parallel_runs(size_t memory_bytes) {
    cpu_set_t cpus;
    size_t count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
    size_t fitting = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize() / memory_bytes;
    return fitting >= count ? count : fitting ? fitting : 1;
}

/* Holds this thread, and what it starts, to the core at that position among those it may use. */
static void keep_to_core(size_t position) {
    cpu_set_t cpus = {0};
    sched_getaffinity(0, sizeof cpus, &cpus);
    for (size_t cpu = 0, seen = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &cpus) && seen++ != position)
            CPU_CLR(cpu, &cpus);
    sched_setaffinity(0, sizeof cpus, &cpus);
}
static void *take_tasks(void *argument) {
    struct pool *pool = argument;
    if (pool->work.keeps_to_cores)
        keep_to_core(pool->next_thread++);
    /* Every seventh, and round again: neighbours cost alike, and would make progress uneven. */
    const size_t stride = 7, tasks = pool->work.tasks, per_pass = (tasks + stride - 1) / stride;
    for (size_t turn; (turn = pool->next_turn++) < stride * per_pass;) {
        size_t task = turn % per_pass * stride + turn / per_pass;
        if (task < tasks)
            pool->work.perform(pool->work.context, task);
    }
    return NULL;
}

void pool_run(struct pool_work work, struct limits limits) {
    size_t wanted = parallel_runs(most_resident_bytes(limits)), started = 0;
    struct pool pool = {.work = work};
    pthread_t *threads = resize(NULL, wanted, sizeof *threads);
    while (started < wanted && started < work.tasks &&
           pthread_create(&threads[started], NULL, take_tasks, &pool) == 0)
        started++;
    if (!started) {
        pool.work.keeps_to_cores = false;
        take_tasks(&pool);
    }
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}
