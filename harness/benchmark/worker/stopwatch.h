/* Times code on this thread. It leaves out any time for which another process had the CPU, counts
 * page faults, and runs a probe (see core.h) just before and just after the code. */
#ifndef RECBENCH_BENCHMARK_WORKER_STOPWATCH_H
#define RECBENCH_BENCHMARK_WORKER_STOPWATCH_H

#include "base/clock.h"
#include "benchmark/job.h"

/* Running totals that the kernel keeps. */
struct resource_use {
    double cpu_seconds;
    long sleeps;
    long page_faults;
};

/* The readings at the moment when a stopwatch was started. */
struct stopwatch {
    double probe_ns;
    struct resource_use use;
    int64_t start_ns;
};

struct stopwatch stopwatch_start(void);

/* Returns what has happened since the start. `call_ns` is the whole time, and is at least 1. */
struct time_sample stopwatch_read(const struct stopwatch *stopwatch);

#endif
