/* A job that times strategies against each other: many short rounds, each of which samples every
 * strategy, in rotating order. Whatever disturbs the machine then falls on all of them alike. */
#ifndef RECBENCH_BENCHMARK_WORKER_ROUNDS_H
#define RECBENCH_BENCHMARK_WORKER_ROUNDS_H

#include "benchmark/job.h"

/* Checks every value, against the reference or else against the strategy's first. */
void rounds_time(const struct job *job, struct outcome *outcome);

#endif
