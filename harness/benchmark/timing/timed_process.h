/* Runs one process of a timing: a fresh worker, in which the cases take turns in rounds. */
#ifndef RECBENCH_BENCHMARK_TIMING_TIMED_PROCESS_H
#define RECBENCH_BENCHMARK_TIMING_TIMED_PROCESS_H

#include "benchmark/timing/schedule.h"

/* Fills `rounds`, with a column for each of `cases`. `job` is a JOB_TIME or a JOB_COLD_TIME. If a
 * case fails, the outcome's status says how, and its `timed_position` says which case. The caller
 * frees the items of `rounds` either way. */
struct outcome time_in_one_process(struct timed_cases cases, struct job job, struct rounds *rounds);

#endif
