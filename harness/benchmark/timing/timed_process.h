/* One fresh worker's share of a timing: rounds in which every case has a turn. */
#ifndef RECBENCH_BENCHMARK_TIMING_TIMED_PROCESS_H
#define RECBENCH_BENCHMARK_TIMING_TIMED_PROCESS_H

#include "benchmark/case_subject.h"
#include "benchmark/timing/statistics.h"

/* A case in a timing, and all that is known of it. */
struct timed_case {
    const struct built_case *item;
    uint64_t digest; /* of its value, which has been checked */
    struct record record;
    struct process_times times;
};

struct timed_cases {
    struct timed_case **items;
    size_t count;
};

/* `job` is a JOB_TIME or a JOB_COLD_TIME. If a case fails, the outcome says how, and gives its
 * position. The caller frees the rounds' items. */
struct outcome time_in_one_process(struct timed_cases cases, struct job job, struct rounds *rounds);

#endif
