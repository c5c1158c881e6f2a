/* Does a JOB_CALL or a JOB_INSTRUCTIONS. It prepares the input, calls one case on a thread with the
 * job's size of stack, and then checks the value away from that stack. */
#ifndef RECBENCH_BENCHMARK_WORKER_CALL_H
#define RECBENCH_BENCHMARK_WORKER_CALL_H

#include "benchmark/job.h"
#include "impl.h"

/* Fills the outcome with what the call took. It returns only if the value is right. Otherwise it
 * ends the run with the status that says what went wrong. */
void call_and_check(const struct job *job, struct outcome *outcome);

/* Returns a hash of the value. An outcome holds this, since the value may be very large. */
uint64_t digest_of(const mpz_t value);

#endif
