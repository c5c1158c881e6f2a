/* A job that finds out whether a strategy's first call leaves state that makes later ones cheaper,
 * as a memo table does. Timed rounds would then show the cost of a look-up. */
#ifndef RECBENCH_BENCHMARK_WORKER_STATEFUL_H
#define RECBENCH_BENCHMARK_WORKER_STATEFUL_H

#include "benchmark/job.h"

/* Sets the outcome's `stateful`. Taking a call's changes back may crash the strategy, so
 * `stateful` is already set by then. */
void stateful_check(const struct job *job, struct outcome *outcome);

#endif
