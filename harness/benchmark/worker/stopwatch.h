/* Times code on this thread, leaving out any time for which another process had the core. */
#ifndef RECBENCH_BENCHMARK_WORKER_STOPWATCH_H
#define RECBENCH_BENCHMARK_WORKER_STOPWATCH_H

#include "base/clock.h"
#include "benchmark/job.h"

struct stopwatch {
    double cpu_seconds, probe_ns;
    long sleeps, page_faults;
    int64_t start_ns;
};

struct stopwatch stopwatch_start(void);
struct time_sample stopwatch_read(const struct stopwatch *started);

#endif
