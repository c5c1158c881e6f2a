/* Does a JOB_TIME, which times strategies against each other.
 *
 * The job runs many short rounds. Each round takes one sample of every strategy, in an order that
 * rotates, so whatever disturbs the machine falls on all of them alike. */
#ifndef RECBENCH_BENCHMARK_WORKER_ROUNDS_H
#define RECBENCH_BENCHMARK_WORKER_ROUNDS_H

#include "benchmark/job.h"

/* Reads the strategies' names from the job's file, and writes their samples there. Every call's
 * value is checked: against the function's reference, or else against that strategy's first value.
 * If a strategy fails, the run ends, and the outcome's `timed_position` says which one it was. */
void rounds_time(const struct job *job, struct outcome *outcome);

#endif
