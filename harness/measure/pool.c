#include "measure/pool.h"

#include "model/memory.h"
#include "platform/machine.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct pool {
    task_fn *perform;
    void *context;
    size_t tasks;
    _Atomic size_t next;
    struct records *results; /* one for each task */
};

static void *take_tasks(void *argument) {
    struct pool *pool = argument;
    /* Every seventh, and round again: neighbours cost alike, and would make progress uneven. */
    const size_t stride = 7, per_pass = (pool->tasks + stride - 1) / stride;
    for (size_t turn; (turn = pool->next++) < stride * per_pass;) {
        size_t task = turn % per_pass * stride + turn / per_pass;
        if (task < pool->tasks)
            pool->perform(pool->context, task, &pool->results[task]);
    }
    return NULL;
}

void pool_run(task_fn *perform, void *context, size_t tasks, struct limits limits,
              struct records *records) {
    struct pool pool = {perform, context, tasks, 0, resize(NULL, tasks, sizeof *pool.results)};
    memset(pool.results, 0, tasks * sizeof *pool.results);
    size_t wanted = machine_parallel_runs(limits.memory_bytes + limits.stack_bytes), started = 0;
    pthread_t *threads = resize(NULL, wanted, sizeof *threads);
    /* This thread is one of them, so it goes on even if no other can be started. */
    while (started + 1 < wanted && started + 1 < tasks &&
           pthread_create(&threads[started], NULL, take_tasks, &pool) == 0)
        started++;
    take_tasks(&pool);
    while (started)
        pthread_join(threads[--started], NULL);
    for (size_t task = 0; task < tasks; task++) {
        for (size_t i = 0; i < pool.results[task].count; i++)
            APPEND(*records, pool.results[task].items[i]);
        free(pool.results[task].items);
    }
    free(pool.results);
    free(threads);
}
