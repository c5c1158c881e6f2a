/* Finds the frames of a case's overflow, for --frames. It borrows the program checker's tracer. */
#ifndef RECBENCH_BENCHMARK_WORKER_BACKTRACE_H
#define RECBENCH_BENCHMARK_WORKER_BACKTRACE_H

#include "benchmark/worker_link.h"
#include "depth/backtrace.h"

/* Does the job in another copy of the worker, under the tracer. Returns a permanent backtrace, or
 * NULL if the job does not overflow there. */
const struct backtrace *worker_backtrace(const struct worker *worker, const struct job *job);

#endif
