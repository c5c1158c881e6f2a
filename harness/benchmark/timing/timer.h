/* Times strategies against a reference strategy.
 *
 * Most of the error in a ratio lies between processes, because it depends on where their code, heap
 * and stack happen to be. So each of several fresh processes gives one ratio, and the result is the
 * median of those. A case whose ratios disagree gets more processes. */
#ifndef RECBENCH_BENCHMARK_TIMING_TIMER_H
#define RECBENCH_BENCHMARK_TIMING_TIMER_H

#include "benchmark/catalog.h"

struct timing_request {
    const char *reference_strategy;
    unsigned long n;
    struct limits limits;
    bool is_cold; /* time first calls instead of repeated ones */
    /* How long each case is sampled, in total, in the first processes, which every case gets. */
    double seconds_per_case;
    /* The time for further processes of noisy cases, as a multiple of what the first ones took. */
    double spare_time;
};

/* Times cases of one function and one build against each other, and appends a record for each. No
 * other thread of recbench may do any work meanwhile. */
void measure_time(const struct catalog *catalog, struct cases cases, struct timing_request request,
                  struct records *records);

#endif
