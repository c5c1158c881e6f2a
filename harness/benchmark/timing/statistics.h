/* Turns samples of time into a ratio to the reference strategy, with an interval that assumes
 * nothing about how the samples are distributed.
 *
 * There are two steps. process_time_of reduces the rounds of one process to one ratio, and
 * estimate_from reduces the ratios of many processes to a median and an interval. Both steps set
 * aside what was measured while other work shared the core, which the speed probe of
 * worker/core.h shows. */
#ifndef RECBENCH_BENCHMARK_TIMING_STATISTICS_H
#define RECBENCH_BENCHMARK_TIMING_STATISTICS_H

#include "benchmark/job.h"

/* A core counts as quiet while its probe takes at most this many times as long as the fastest
 * probe. A CPU's changes of clock speed stay below this, and a shared core goes above it. */
#define QUIET_PROBE_RATIO 1.25

/* The samples of one process, as a table with a row for each round and a column for each case.
 * The reference strategy is in column 0. `count` is the number of samples, not of rows. */
struct rounds {
    struct time_sample *items;
    size_t count;
    size_t columns;
};

/* What one process shows of one case. */
struct process_time {
    struct time_sample sample; /* the median of each field over the quiet rounds */
    double ratio;              /* the median ratio to the reference strategy in those rounds */
    size_t rounds;             /* how many rounds there were, quiet or not */
    double usual_probe_ns;     /* the median probe over all of them */
};

/* A list for APPEND. Whoever holds it frees `items`. */
struct process_times {
    struct process_time *items;
    size_t count;
};

struct estimate {
    double ratio, low, high;
    double call_ns, page_faults;
    bool was_busy; /* too few processes had a quiet core */
};

/* Summarises the case in `column`. There must be at least one round. */
struct process_time process_time_of(struct rounds rounds, size_t column);

/* Summarises one or more processes.
 *
 * The ratio is the median over the processes that had a quiet core. The interval runs between two
 * of their ratios, which are chosen to hold the true median about 99 times in 100. If too few
 * processes were quiet, then every process counts, and the interval covers them all.
 *
 * In both cases the interval is then widened by as much as the probes show that the speed of the
 * core has changed. */
struct estimate estimate_from(const struct process_times *times, double fastest_probe_ns);

/* Returns whether the estimate is so vague that it is worth timing more processes. */
bool is_noisy(struct estimate estimate);

/* Returns how many significant digits of the ratio its interval supports, from 2 to 4. */
unsigned long supported_digits(struct estimate estimate);

#endif
