/* Does the work that surrounds a call and is not measured, such as preparing the input and
 * computing the reference value. Such work gets a large stack and a time limit of its own. If it
 * fails, the cause names it, so that the case is not blamed. */
#ifndef RECBENCH_BENCHMARK_WORKER_UNMEASURED_WORK_H
#define RECBENCH_BENCHMARK_WORKER_UNMEASURED_WORK_H

#include "benchmark/job.h"
#include "benchmark/worker/thread_stack.h"
#include "impl.h"

/* As the `stack_bytes` of call_on_thread, this asks for a stack far larger than the job's. */
enum { LARGE_STACK = 0 };

/* Starts the time limit for such work. `activity` names it, as for run_start_time_limit. */
void start_unmeasured_work(const struct job *job, const char *activity);

/* Makes any call of the job with thread_stack_call, within the job's memory limit. */
void call_on_thread(const struct job *job, struct thread_call call);

/* If the function has a `prepare`, these make a fresh input for prepared_input to return. The first
 * runs it on the present stack, and the second on a large one. Nothing frees an input. */
void prepare_here(const struct job *job);
void prepare_on_thread(const struct job *job);

/* If the function has a reference, this sets `expected` to its value and returns true. It
 * initialises `expected` in either case, and the caller owns it. */
bool compute_reference(const struct job *job, mpz_t expected);

/* Returns the job's file, open for writing. The caller must flush it, and must not close it. */
FILE *job_output(void);

#endif
