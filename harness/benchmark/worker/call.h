/* A job that calls one case: prepare, call on a thread of the job's size, then check off it. */
#ifndef RECBENCH_BENCHMARK_WORKER_CALL_H
#define RECBENCH_BENCHMARK_WORKER_CALL_H

#include "benchmark/job.h"
#include "impl.h"

void call_and_check(const struct job *job, struct outcome *outcome);

/* What the outcome holds in place of a value. */
uint64_t digest_of(const mpz_t value);

#endif
