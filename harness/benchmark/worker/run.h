/* A run is the process that a worker forks to do one job. This module holds what the two share: the
 * run's outcome and its time limit. The run sets its own status if it can. If it dies first, or
 * passes its time limit, then the worker sets the status. */
#ifndef RECBENCH_BENCHMARK_WORKER_RUN_H
#define RECBENCH_BENCHMARK_WORKER_RUN_H

#include "benchmark/job.h"

#include <sys/types.h>

/* It lies in shared memory, so it survives however the run dies. */
struct run {
    struct outcome outcome;
    pid_t pid;
    bool concluded;    /* the outcome's status has been set */
    char activity[48]; /* as given to run_start_time_limit */
    _Atomic double allowed_seconds;
    /* The worker watches this count, to learn that a new time limit has started. */
    _Atomic unsigned long time_limits_started;
};

/* The worker maps it once, and never unmaps it. It is NULL before that, which is when a case's
 * constructors run. */
extern struct run *this_run;

/* The activity of a run while the case itself is running. */
#define IN_THE_CASE ""

/* Gives the run `seconds` from now on. Any `activity` but IN_THE_CASE names other work, such as
 * "in the function's prepare", and is added to the cause if the run fails during that work. */
void run_start_time_limit(double seconds, const char *activity);

/* Returns whether the current activity is IN_THE_CASE. */
bool run_is_in_the_case(void);

/* Sets the outcome's status and cause. */
void run_set_status(enum status status, const char *cause);

/* Sets them, and ends the run's process. It is safe in a signal handler. */
_Noreturn void run_conclude(enum status status, const char *cause);

/* Records that the worker, and not the case, has failed to do `what`. errno must say why. */
void run_blame_worker(const char *what);

/* Records the same, and ends the run's process. */
_Noreturn void run_give_up(const char *what);

/* Lets the process map this many bytes, in addition to the worker's own data. This limits what the
 * heap counter cannot see, which is mmap and the allocator's overhead. */
void run_limit_data(size_t bytes);

#endif
