/* A job that times one call on a stack and a heap that were never touched. */
#ifndef RECBENCH_BENCHMARK_WORKER_COLD_CALL_H
#define RECBENCH_BENCHMARK_WORKER_COLD_CALL_H

#include "benchmark/job.h"

/* Sets the outcome's sample and digest. The caller checks the digest. */
void cold_call_time(const struct job *job, struct outcome *outcome);

#endif
