#include "benchmark/timing/timed_process.h"

#include "base/clock.h"
#include "base/memory.h"
#include "benchmark/worker_link.h"

#include <stdlib.h>

/* Returns the strategies' names as a JOB_TIME reads them. The caller frees the data. */
static struct bytes strategy_names(struct timed_cases cases) {
    struct bytes names = {0};
    FILE *stream = open_memstream(&names.data, &names.length);
    for (size_t i = 0; i < cases.count; i++) {
        fputs(cases.items[i]->item->name.strategy, stream);
        fputc('\0', stream);
    }
    fclose(stream);
    return names;
}

/* For repeated calls, the worker runs all the rounds in one job. */
static struct outcome run_warm_rounds(struct worker *worker, struct timed_cases cases,
                                      struct job job, struct rounds *rounds) {
    job.timed_count = cases.count;
    struct bytes names = strategy_names(cases);
    struct outcome outcome = worker_do(worker, &job, names);
    free(names.data);

    struct bytes output = worker_output(worker);
    rounds->items = (struct time_sample *)output.data;
    rounds->count = output.length / sizeof(struct time_sample);
    return outcome;
}

/* The worker forks for every job, so this call is the first in its process. */
static struct outcome time_first_call(struct worker *worker, const struct timed_case *timed,
                                      struct job job) {
    snprintf(job.strategy, sizeof job.strategy, "%s", timed->item->name.strategy);
    struct outcome outcome = worker_do(worker, &job, NO_JOB_INPUT);
    if (outcome.status == STATUS_OK && outcome.digest != timed->digest)
        return (struct outcome){.status = STATUS_WRONG_VALUE,
                                .cause = "the value changed in another process"};
    return outcome;
}

/* Adds a row to `rounds`. Each round starts with another case, so that none is always first. */
static struct outcome run_cold_round(struct worker *worker, struct timed_cases cases,
                                     struct job job, struct rounds *rounds) {
    size_t round = rounds->count / cases.count;
    for (size_t i = 0; i < cases.count; i++)
        APPEND(*rounds, (struct time_sample){0});
    struct time_sample *row = &rounds->items[round * cases.count];

    for (size_t turn = 0; turn < cases.count; turn++) {
        size_t position = (turn + round + job.layout) % cases.count;
        struct outcome outcome = time_first_call(worker, cases.items[position], job);
        if (outcome.status != STATUS_OK) {
            outcome.timed_position = position;
            return outcome;
        }
        row[position] = outcome.sample;
    }
    return (struct outcome){.status = STATUS_OK};
}

static struct outcome run_cold_rounds(struct worker *worker, struct timed_cases cases,
                                      struct job job, struct rounds *rounds) {
    int64_t start = clock_ns();
    double allowed_seconds = job.seconds_per_case * (double)cases.count;
    struct outcome outcome;
    do {
        outcome = run_cold_round(worker, cases, job, rounds);
    } while (outcome.status == STATUS_OK && seconds_since(start) < allowed_seconds);
    return outcome;
}

struct outcome time_in_one_process(struct timed_cases cases, struct job job,
                                   struct rounds *rounds) {
    struct worker worker = worker_at(shared_worker_path(cases.items[0]->item), WORKER_FOR_TIME);
    *rounds = (struct rounds){.columns = cases.count};
    struct outcome outcome;
    if (job.kind == JOB_COLD_TIME)
        outcome = run_cold_rounds(&worker, cases, job, rounds);
    else
        outcome = run_warm_rounds(&worker, cases, job, rounds);
    worker_close(&worker);
    return outcome;
}
