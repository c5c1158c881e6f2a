/* Decides when a run has used up its time. The limit is on CPU time, so a run is not timed out
 * because the machine is busy, or because it was suspended along with recbench. Code that sleeps
 * uses no CPU, so the time that a run spends asleep has a generous limit of its own.
 *
 * Nothing here allocates, so a worker may use it without changing the heap that it measures. */
#ifndef RECBENCH_BASE_WATCHDOG_H
#define RECBENCH_BASE_WATCHDOG_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* How often the watcher should call watchdog_expired. */
enum { WATCHDOG_PERIOD_MS = 10 };

struct watchdog {
    double limit_seconds;
    double cpu_at_start; /* in seconds */
    double asleep_seconds;
    int64_t last_look_ns; /* when the watcher last called */
};

/* `cpu_seconds` is the CPU time that the process has already used, which does not count. */
struct watchdog watchdog_start(double limit_seconds, double cpu_seconds);

/* Returns whether the run has passed either limit. The watcher calls this about once a period, with
 * the CPU time so far and whether the run is awake. */
bool watchdog_expired(struct watchdog *watchdog, double cpu_seconds, bool is_awake);

/* Whether any thread of the process is running, or waiting for a CPU. */
bool process_is_awake(pid_t pid);

#endif
