/* Times strategies against a reference strategy. */
#ifndef RECBENCH_BENCHMARK_TIMING_TIMER_H
#define RECBENCH_BENCHMARK_TIMING_TIMER_H

#include "benchmark/catalog.h"

struct timing_request {
    const char *reference_strategy;
    unsigned long n;
    struct limits limits;
    bool is_cold;
    double seconds_per_case; /* of rounds, over the processes that every case gets */
    double spare_time;       /* for noisy cases, as a multiple of the time that those took */
};

/* Times cases of one function and build against each other, and appends a record for each. Nothing
 * else may run meanwhile. */
void measure_time(const struct catalog *catalog, struct cases cases, struct timing_request request,
                  struct records *records);

#endif
