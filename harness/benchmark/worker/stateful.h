/* Does a JOB_STATEFUL, which finds out whether a strategy's first call leaves state that makes
 * later calls faster, as a memo table does. Timing repeated calls of such a strategy would show
 * only the cost of a look-up. */
#ifndef RECBENCH_BENCHMARK_WORKER_STATEFUL_H
#define RECBENCH_BENCHMARK_WORKER_STATEFUL_H

#include "benchmark/job.h"

/* Sets the outcome's `stateful`. The check may crash a strategy that has state, so that field holds
 * the answer whatever the outcome's status is. */
void stateful_check(const struct job *job, struct outcome *outcome);

#endif
