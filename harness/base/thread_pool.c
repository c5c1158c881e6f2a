/* Starts a thread for each core, and has the threads take turns at a shared counter of tasks. */
#include "base/thread_pool.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* Neighbouring tasks take about equally long, so doing them in order would make progress uneven.
 * The pool makes this many passes instead: tasks 0, 7, 14..., then tasks 1, 8, 15..., and so on. */
enum { PASSES = 7 };

struct pool {
    struct pool_work work;
    _Atomic size_t next_turn;
    _Atomic size_t next_core;
};

static size_t usable_cores(void) {
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) != 0)
        return 1;
    return (size_t)CPU_COUNT(&cpus);
}

static size_t chosen_thread_count; /* 0 unless the user chose one */

void pool_set_thread_count(size_t count) {
    chosen_thread_count = count;
}

/* Returns how many runs may go side by side, if each may take this much memory. */
static size_t parallel_runs(size_t bytes_per_run) {
    if (chosen_thread_count > 0)
        return chosen_thread_count;
    size_t machine_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize();
    size_t runs_that_fit = machine_bytes / bytes_per_run;
    if (runs_that_fit == 0)
        return 1;
    size_t cores = usable_cores();
    return runs_that_fit < cores ? runs_that_fit : cores;
}

/* Holds this thread, and what it starts, to the core at that position among those it may use. A
 * position past the last core leaves an empty set, which the kernel refuses, so the thread stays
 * free to use them all. */
static void keep_to_core(size_t position) {
    cpu_set_t cpus = {0};
    sched_getaffinity(0, sizeof cpus, &cpus);
    size_t usable_seen = 0;
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &cpus))
            continue;
        if (usable_seen != position)
            CPU_CLR(cpu, &cpus);
        usable_seen++;
    }
    sched_setaffinity(0, sizeof cpus, &cpus);
}

/* Performs tasks until none is left. Every thread of the pool runs this. */
static void *take_tasks(void *given_pool) {
    struct pool *pool = given_pool;
    const struct pool_work *work = &pool->work;
    if (work->keeps_to_cores)
        keep_to_core(atomic_fetch_add(&pool->next_core, 1));

    size_t turns_per_pass = (work->tasks + PASSES - 1) / PASSES;
    while (true) {
        size_t turn = atomic_fetch_add(&pool->next_turn, 1);
        if (turn >= PASSES * turns_per_pass)
            return NULL;
        size_t pass = turn / turns_per_pass;
        size_t turn_in_pass = turn % turns_per_pass;
        size_t task = turn_in_pass * PASSES + pass;
        /* The last turn of a pass may lie beyond the last task. */
        if (task < work->tasks)
            work->perform(work->context, task);
    }
}

void pool_run(struct pool_work work, struct limits limits) {
    size_t wanted = parallel_runs(most_resident_bytes(limits));
    if (wanted > work.tasks)
        wanted = work.tasks;

    struct pool pool = {.work = work};
    pthread_t *threads = resize(NULL, wanted, sizeof *threads);
    size_t started = 0;
    while (started < wanted) {
        if (pthread_create(&threads[started], NULL, take_tasks, &pool) != 0)
            break;
        started++;
    }
    if (started == 0) {
        /* The calling thread does the work itself, and must not be left held to one core. */
        pool.work.keeps_to_cores = false;
        take_tasks(&pool);
    }
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}
