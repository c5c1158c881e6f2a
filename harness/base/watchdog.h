/* Decides when a run has had its time. The limit is on CPU time, so a busy machine costs a run
 * nothing, and nor does being stopped along with its watcher. Code that sleeps uses no CPU, so the
 * time that it spends asleep has a generous limit too. Nothing here allocates. */
#ifndef RECBENCH_BASE_WATCHDOG_H
#define RECBENCH_BASE_WATCHDOG_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { WATCHDOG_PERIOD_MS = 10 };

struct watchdog {
    double limit_seconds, cpu_at_start, asleep_seconds;
    int64_t last_look_ns;
};

struct watchdog watchdog_start(double limit_seconds, double cpu_seconds);

/* Call it about once a period, with the CPU time so far and whether the run is awake. */
bool watchdog_expired(struct watchdog *watchdog, double cpu_seconds, bool is_awake);

/* Whether any thread of the process is running, or waiting for a CPU. */
bool process_is_awake(pid_t pid);

#endif
