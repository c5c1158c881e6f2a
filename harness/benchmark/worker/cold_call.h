/* Does a JOB_COLD_TIME, which times one call on a stack and a heap that were never touched. */
#ifndef RECBENCH_BENCHMARK_WORKER_COLD_CALL_H
#define RECBENCH_BENCHMARK_WORKER_COLD_CALL_H

#include "benchmark/job.h"

/* Sets the outcome's `sample` and `digest`. It does not check the value: recbench compares the
 * digest with that of a call that has been checked. */
void cold_call_time(const struct job *job, struct outcome *outcome);

#endif
