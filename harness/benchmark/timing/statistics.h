/* From samples of time to a ratio, with an interval that assumes nothing of their distribution. */
#ifndef RECBENCH_BENCHMARK_TIMING_STATISTICS_H
#define RECBENCH_BENCHMARK_TIMING_STATISTICS_H

#include "benchmark/job.h"

enum { FEWEST_PROCESSES = 8, MOST_PROCESSES = 48 };

/* A probe that takes this many times as long as the fastest shows a shared core. A CPU's changes of
 * clock speed stay below it. */
#define QUIET_PROBE_RATIO 1.25

/* One process's samples: a row for each round, and a column for each case. The baseline is first.
 */
struct rounds {
    struct time_sample *items;
    size_t count, columns;
};

/* What one process shows of a case: medians over the rounds in which the core was quietest. */
struct process_time {
    struct time_sample sample;
    double ratio;
    size_t rounds;
    double usual_probe_ns; /* over all its rounds */
};

struct process_times {
    struct process_time items[MOST_PROCESSES];
    size_t count;
};

struct estimate {
    double ratio, low, high;
    double call_ns, page_faults;
    bool was_busy;
};

struct process_time process_time_of(struct rounds rounds, size_t column);

/* From the processes that had a core to themselves: their median, between two of them that all but
 * surely hold the true one. If there are too few, the machine was busy, and the interval takes in
 * every process. Either way, each end's distance from 1 is then scaled outwards by as much as the
 * probes show that the core changed. */
struct estimate estimate_from(const struct process_times *times, double fastest_probe_ns);

/* Whether more processes could make it better. */
bool is_noisy(struct estimate estimate);

/* How many significant digits of the ratio its interval supports: from 2 to 4. */
unsigned long supported_digits(struct estimate estimate);

#endif
