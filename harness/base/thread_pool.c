#include "base/thread_pool.h"

#include "base/memory.h"
#include "results/machine.h"

#include <pthread.h>
#include <stdlib.h>

struct pool {
    struct pool_work work;
    _Atomic size_t next_turn, next_thread;
};

static void *take_tasks(void *argument) {
    struct pool *pool = argument;
    if (pool->work.keeps_to_cores)
        machine_keep_to_core(pool->next_thread++);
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
    size_t wanted = machine_parallel_runs(most_resident_bytes(limits)), started = 0;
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
