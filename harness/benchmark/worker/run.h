/* What the process that does one job shares with the worker that forked it. */
#ifndef RECBENCH_BENCHMARK_WORKER_RUN_H
#define RECBENCH_BENCHMARK_WORKER_RUN_H

#include "benchmark/job.h"

#include <sys/types.h>

/* In shared memory, so that it survives however the run dies. */
struct run {
    struct outcome outcome;
    pid_t pid;
    bool concluded;    /* the run set its own status */
    char activity[48]; /* see run_allow */
    _Atomic double allowed_seconds;
    _Atomic unsigned long allowances; /* how many there have been */
};

/* NULL until the worker serves its first job, as when a case's constructors run. */
extern struct run *this_run;

/* Starts a new time limit. `activity` is empty while a case runs. Otherwise it names the work in
 * hand, such as "in the function's prepare", and is added to the cause of any failure. */
void run_allow(double seconds, const char *activity);

/* Sets the status and the cause. */
void run_settle(enum status status, const char *cause);

/* The same, and ends the process. It is safe in a signal handler. */
_Noreturn void run_conclude(enum status status, const char *cause);

/* The worker itself has failed to do `what`, and errno says why. */
void run_blame_worker(const char *what);
_Noreturn void run_give_up(const char *what);

/* Lets the process map this much, beyond the program's own data. This catches what the heap
 * counter cannot: mmap, and the allocator's overhead. */
void run_limit_data(size_t bytes);

#endif
