#include "benchmark/timing/timed_process.h"

#include "base/memory.h"
#include "base/clock.h"

#include <stdlib.h>

static struct outcome run_warm_rounds(struct worker *worker, struct timed_cases cases,
                                      struct job job, struct rounds *rounds) {
    struct bytes names = {0};
    FILE *stream = open_memstream(&names.data, &names.length);
    for (size_t i = 0; i < cases.count; i++)
        fprintf(stream, "%s%c", cases.items[i]->item->name.strategy, '\0');
    fclose(stream);
    job.timed_count = cases.count;
    struct outcome outcome = worker_do(worker, &job, names);
    struct bytes output = worker_output(worker);
    *rounds = (struct rounds){(struct time_sample *)output.data,
                              output.length / sizeof(struct time_sample), cases.count};
    free(names.data);
    return outcome;
}

/* The worker forks for every job, so each of these calls is the first in its process. */
static struct outcome run_cold_rounds(struct worker *worker, struct timed_cases cases,
                                      struct job job, struct rounds *rounds) {
    int64_t start = clock_ns();
    double budget = job.seconds_per_case * (double)cases.count;
    for (size_t round = 0; round == 0 || seconds_since(start) < budget; round++) {
        for (size_t i = 0; i < cases.count; i++)
            APPEND(*rounds, (struct time_sample){0});
        for (size_t i = 0; i < cases.count; i++) {
            size_t position = (i + round + job.layout) % cases.count;
            const struct timed_case *timed = cases.items[position];
            snprintf(job.strategy, sizeof job.strategy, "%s", timed->item->name.strategy);
            struct outcome outcome = worker_do(worker, &job, (struct bytes){0});
            if (outcome.status == STATUS_OK && outcome.digest != timed->digest)
                outcome = (struct outcome){STATUS_WRONG_VALUE,
                                           .cause = "the value changed in another process"};
            outcome.timed_position = position;
            if (outcome.status != STATUS_OK)
                return outcome;
            rounds->items[round * cases.count + position] = outcome.sample;
        }
    }
    return (struct outcome){.status = STATUS_OK};
}

struct outcome time_in_one_process(struct timed_cases cases, struct job job,
                                   struct rounds *rounds) {
    struct worker worker = worker_at(shared_worker_path(cases.items[0]->item), WORKER_FOR_TIME);
    *rounds = (struct rounds){.columns = cases.count};
    struct outcome outcome = job.kind == JOB_TIME ? run_warm_rounds(&worker, cases, job, rounds)
                                                  : run_cold_rounds(&worker, cases, job, rounds);
    worker_close(&worker);
    return outcome;
}
