/* The work around a run that is no part of it: preparing the input and computing the reference.
 * It has plenty of stack and time of its own, and is named if it fails. */
#ifndef RECBENCH_BENCHMARK_WORKER_UNMEASURED_WORK_H
#define RECBENCH_BENCHMARK_WORKER_UNMEASURED_WORK_H

#include "benchmark/job.h"
#include "benchmark/worker/thread_stack.h"
#include "impl.h"

/* Starts such work. `activity` is as for run_start_time_limit. */
void start_unmeasured_work(const struct job *job, const char *activity);

/* Makes the call on a thread, within the job's memory limit. A stack of 0 means a roomy one. */
void call_on_thread(const struct job *job, struct thread_call call);

/* Builds a fresh input if the function has a `prepare`: on this thread, or on a roomy one. */
void prepare_here(const struct job *job);
void prepare_on_thread(const struct job *job);

/* Initialises `expected`, and sets it if the function has a reference. */
bool compute_reference(const struct job *job, mpz_t expected);

/* The job's file, for writing. */
FILE *job_output(void);

#endif
